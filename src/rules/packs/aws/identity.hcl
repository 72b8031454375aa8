rule "aws_*" {
  distinguishes {
    attributes = ["region"]
    when       = value != null
    reason     = "Most IDs are unique only in their region."
  }
}
