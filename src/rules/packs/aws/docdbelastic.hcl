rule "aws_docdbelastic_cluster" {
  assumed {
    attributes = ["admin_user_password"]
    reason     = "AWS accepts the secret but never returns it."
  }
}
