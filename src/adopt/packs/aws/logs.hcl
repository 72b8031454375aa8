rule "aws_cloudwatch_log_destination" {
  id = config.name
}

rule "aws_cloudwatch_log_destination_policy" {
  id = config.destination_name

  directive {
    attributes = ["force_update"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_cloudwatch_log_group" {
  id = config.name

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the log group in place on destroy; AWS does not store it."
  }
}

rule "aws_cloudwatch_log_metric_filter" {
  id = "${config.log_group_name}:${config.name}"
}

rule "aws_cloudwatch_log_resource_policy" {
  id = coalesce(config.policy_name, config.resource_arn)
}

rule "aws_cloudwatch_log_stream" {
  id = "${config.log_group_name}:${config.name}"
}

rule "aws_cloudwatch_log_subscription_filter" {
  id = "${config.log_group_name}|${config.name}"
}

rule "aws_cloudwatch_query_definition" {}
