rule "aws_sns_platform_application" {
  assumed {
    attributes = ["platform_credential", "platform_principal"]
    reason     = "AWS accepts the push service's credential but never returns it."
  }
}

rule "aws_sns_topic" {}

rule "aws_sns_topic_policy" {
  id = join("@", concat([config.arn], compact([config.region])))
}

rule "aws_sns_topic_subscription" {
  directive {
    attributes = ["confirmation_timeout_in_minutes", "endpoint_auto_confirms"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}
