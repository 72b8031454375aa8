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

rule "aws_lightsail_instance" {
  assumed {
    attributes = ["user_data"]
    reason     = "Lightsail runs the script at first boot and does not return it."
  }
}
