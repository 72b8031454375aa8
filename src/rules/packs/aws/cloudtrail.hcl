rule "aws_cloudtrail" {
  read {
    attributes = ["insight_selector"]
    when       = try(length(live), 0) == 0
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}
