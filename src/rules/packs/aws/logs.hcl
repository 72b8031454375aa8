rule "aws_cloudwatch_log_destination" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_log_destination_policy" {
  id = join("@", concat([config.destination_name], compact([config.region])))

  directive {
    attributes = ["force_update"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_cloudwatch_log_group" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the log group in place on destroy; AWS does not store it."
  }
}

rule "aws_cloudwatch_log_metric_filter" {
  id = join("@", concat(["${config.log_group_name}:${config.name}"], compact([config.region])))
}

rule "aws_cloudwatch_log_resource_policy" {
  id = join("@", concat([coalesce(config.policy_name, config.resource_arn)], compact([config.region])))
}

rule "aws_cloudwatch_log_stream" {
  id = join("@", concat(["${config.log_group_name}:${config.name}"], compact([config.region])))
}

rule "aws_cloudwatch_log_subscription_filter" {
  id = join("@", concat(["${config.log_group_name}|${config.name}"], compact([config.region])))
}

rule "aws_cloudwatch_query_definition" {}
