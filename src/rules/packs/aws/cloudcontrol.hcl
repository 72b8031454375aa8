rule "aws_cloudcontrolapi_resource" {
  unverified {
    attributes = ["desired_state"]
    reason     = "The provider reports the live object only as properties, which it does not compare with this document."
  }
  directive {
    attributes = ["role_arn", "schema", "type_version_id"]
    reason     = "Only says with which role and which version of the type the provider makes its requests."
  }
}
