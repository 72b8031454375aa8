rule "aws_kinesisanalyticsv2_application" {
  read {
    attributes = ["start_application"]
    when       = value
    confirm    = object.status == "RUNNING"
    reason     = "The live status shows whether it is running."
  }
  directive {
    attributes = ["force_stop"]
    reason     = "Only says how the application is stopped by a later change."
  }
}
