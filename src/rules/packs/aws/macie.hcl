rule "aws_macie2_member" {
  directive {
    attributes = ["invitation_disable_email_notification", "invitation_message"]
    reason     = "Only shapes the invitation that is sent to the member account."
  }
}
