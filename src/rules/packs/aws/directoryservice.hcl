rule "aws_directory_service_directory" {
  assumed {
    attributes = ["password"]
    reason     = "AWS accepts the password but never returns it."
  }
}

rule "aws_directory_service_trust" {
  assumed {
    attributes = ["trust_password"]
    reason     = "AWS accepts the secret but never returns it."
  }
  directive {
    attributes = ["delete_associated_conditional_forwarder"]
    reason     = "Sent only with the request to delete the trust."
  }
}
