rule "aws_lightsail_bucket" {
  directive {
    attributes = ["force_delete"]
    reason     = "Only tells the provider to remove the bucket's objects when it destroys the resource; AWS does not store it."
  }
}

rule "aws_lightsail_database" {
  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_name"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["master_password"]
    reason     = "AWS accepts the password but never returns it."
  }
}

rule "aws_lightsail_domain" {
  id = join("@", concat([config.domain_name], compact([config.region])))

  read {
    attributes = ["domain_name"]
    confirm    = value == object.id
    reason     = "The object's ID is this value."
  }
}

rule "aws_lightsail_instance" {
  assumed {
    attributes = ["user_data"]
    reason     = "Lightsail runs the script at first boot and does not return it."
  }
}

rule "aws_lightsail_key_pair" {
  directive {
    attributes = ["pgp_key"]
    reason     = "Only encrypts the private key in the state at creation."
  }
  unverified {
    attributes = ["public_key"]
    reason     = "Lightsail reports only a fingerprint of the key."
  }
  unchecked {
    attributes = ["public_key"]
    when       = false
    reason     = "Lightsail generates a key if none is given."
  }
}

rule "aws_lightsail_static_ip" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_lightsail_static_ip_attachment" {
  id = join("@", concat([config.static_ip_name], compact([config.region])))
}
