rule "aws_detective_member" {
  directive {
    attributes = ["disable_email_notification", "message"]
    reason     = "Only shapes the invitation that is sent to the member account."
  }
}
