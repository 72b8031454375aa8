rule "aws_vpclattice_auth_policy" {
  unverified {
    attributes = ["state"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}
