rule "aws_guardduty_detector" {}

rule "aws_guardduty_member" {
  id = "${config.detector_id}:${config.account_id}"

  directive {
    attributes = ["disable_email_notification", "invitation_message"]
    reason     = "Only shapes the invitation that is sent to the member account."
  }
}
