rule "aws_codecatalyst_project" {
  unverified {
    attributes = ["display_name"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}
