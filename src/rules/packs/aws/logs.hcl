rule "aws_cloudwatch_log_account_policy" {
  id = join("@", concat(["${config.policy_name}:${config.policy_type}"], compact([config.region])))
}

rule "aws_cloudwatch_log_data_protection_policy" {
  examined = true
  id       = join("@", concat([config.log_group_name], compact([config.region])))
}

rule "aws_cloudwatch_log_delivery_destination" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_log_delivery_destination_policy" {
  id = join("@", concat([config.delivery_destination_name], compact([config.region])))
}

rule "aws_cloudwatch_log_delivery_source" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_log_destination" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_log_destination_policy" {
  examined = true
  id       = join("@", concat([config.destination_name], compact([config.region])))

  directive {
    attributes = ["force_update"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_cloudwatch_log_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the log group in place on destroy; AWS does not store it."
  }
}

rule "aws_cloudwatch_log_metric_filter" {
  examined = true
  id       = join("@", concat(["${config.log_group_name}:${config.name}"], compact([config.region])))

  equivalent {
    attributes  = ["metric_transformation.unit"]
    overwritten = true
    when        = value == "None" && try(coalesce(live), null) == null
    reason      = "CloudWatch reports no unit for a filter that was made without one, and the provider calls that None."
  }
}

rule "aws_cloudwatch_log_resource_policy" {
  examined = true
  id       = join("@", concat([coalesce(config.policy_name, config.resource_arn)], compact([config.region])))
}

rule "aws_cloudwatch_log_stream" {
  examined = true
  id       = join("@", concat(["${config.log_group_name}:${config.name}"], compact([config.region])))
}

rule "aws_cloudwatch_log_subscription_filter" {
  examined = true
  id       = join("@", concat(["${config.log_group_name}|${config.name}"], compact([config.region])))
}

rule "aws_cloudwatch_query_definition" {
  examined = true

  equivalent {
    attributes  = ["log_group_names"]
    when        = sort(value) == sort(live)
    overwritten = true
    reason      = "It has the same elements, and their order means nothing to AWS."
  }
}

rule "aws_cloudwatch_log_metric_filter | aws_cloudwatch_log_stream | aws_cloudwatch_log_subscription_filter" {
  distinguishes {
    attributes = ["log_group_name", "name"]
    reason     = "The ID stands for only one of the two names."
  }
}
