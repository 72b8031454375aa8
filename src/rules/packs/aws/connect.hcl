rule "aws_connect_user" {
  assumed {
    attributes = ["password"]
    reason     = "AWS accepts the password but never returns it."
  }
}
