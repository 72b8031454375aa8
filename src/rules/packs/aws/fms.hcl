rule "aws_fms_policy" {
  directive {
    attributes = ["delete_all_policy_resources"]
    reason     = "Only tells the provider to remove what the policy created when it destroys the resource; AWS does not store it."
  }
}
