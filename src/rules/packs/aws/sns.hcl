rule "aws_sns_platform_application" {
  examined = true

  assumed {
    attributes = ["platform_credential", "platform_principal"]
    reason     = "AWS accepts the push service's credential but never returns it."
  }

  unchecked {
    attributes = ["platform_principal"]
    when       = object.platform != "GCM"
    reason     = "AWS accepts the push service's credential but never returns it."
  }
}

rule "aws_sns_sms_preferences" {
  id = "aws_sns_sms_id"
}

rule "aws_sns_topic" {
  examined = true
}

rule "aws_sns_topic_data_protection_policy" {
  examined = true
  id       = join("@", concat([config.arn], compact([config.region])))
}

rule "aws_sns_topic_policy" {
  examined = true
  id       = join("@", concat([config.arn], compact([config.region])))
}

rule "aws_sns_topic_subscription" {
  examined = true

  directive {
    attributes = ["confirmation_timeout_in_minutes", "endpoint_auto_confirms"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}
