rule "aws_appstream_directory_config" {
  assumed {
    attributes = ["service_account_credentials.account_password"]
    reason     = "AWS accepts the secret but never returns it."
  }
}

rule "aws_appstream_image_builder" {
  read {
    attributes = ["image_name"]
    confirm    = endswith(object.image_arn, ":image/${value}") ? true : null
    reason     = "The image's ARN ends in its name."
  }
}

rule "aws_appstream_user | aws_appstream_user_stack_association" {
  directive {
    attributes = ["send_email_notification"]
    reason     = "Only decides whether a mail is sent at creation."
  }
}
