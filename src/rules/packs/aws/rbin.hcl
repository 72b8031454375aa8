rule "aws_rbin_rule" {
  unverified {
    attributes = ["lock_configuration"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}
