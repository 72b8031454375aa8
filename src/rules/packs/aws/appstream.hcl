rule "aws_appstream_user" {
  directive {
    attributes = ["send_email_notification"]
    reason     = "Only decides whether a mail is sent at creation."
  }
}

rule "aws_appstream_user_stack_association" {
  directive {
    attributes = ["send_email_notification"]
    reason     = "Only decides whether a mail is sent at creation."
  }
}
