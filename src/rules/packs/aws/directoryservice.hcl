rule "aws_directory_service_directory" {
  assumed {
    attributes = ["password"]
    reason     = "AWS accepts the password but never returns it."
  }
}
