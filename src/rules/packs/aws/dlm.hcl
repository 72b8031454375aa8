rule "aws_dlm_lifecycle_policy" {
  unverified {
    attributes = ["default_policy"]
    reason     = "The provider never reads back whether this is a default policy."
  }
}
