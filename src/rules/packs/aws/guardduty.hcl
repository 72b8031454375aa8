rule "aws_guardduty_detector" {}

rule "aws_guardduty_member" {
  id = join("@", concat(["${config.detector_id}:${config.account_id}"], compact([config.region])))

  directive {
    attributes = ["disable_email_notification", "invitation_message"]
    reason     = "Only shapes the invitation that is sent to the member account."
  }
}
