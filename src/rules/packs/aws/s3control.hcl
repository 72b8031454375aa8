rule "aws_s3control_access_grants_instance" {
  unverified {
    attributes = ["identity_center_arn"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}
