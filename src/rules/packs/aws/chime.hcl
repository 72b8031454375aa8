rule "aws_chime_voice_connector_termination_credentials" {
  unverified {
    attributes = ["credentials"]
    reason     = "The provider reads neither the user names nor the passwords back."
  }
}
