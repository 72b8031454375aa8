rule "aws_*" {
  unchecked {
    attributes = ["region"]
    when       = false
    reason     = "Read looks for the object in this region, so the object cannot be in another."
  }
}
