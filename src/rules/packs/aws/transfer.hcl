rule "aws_transfer_access" {
  unverified {
    attributes = ["role"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_transfer_certificate" {
  assumed {
    attributes = ["private_key"]
    reason     = "AWS accepts the secret but never returns it."
  }
}

rule "aws_transfer_server" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the server's users when it destroys the resource; AWS does not store it."
  }

  assumed {
    attributes = ["host_key"]
    reason     = "AWS accepts the private host key but never returns it."
  }
}

rule "aws_transfer_user" {
  id = join("@", concat(["${config.server_id}/${config.user_name}"], compact([config.region])))
}
