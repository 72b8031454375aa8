rule "aws_xray_resource_policy" {
  directive {
    attributes = ["bypass_policy_lockout_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}
