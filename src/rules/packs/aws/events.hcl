rule "aws_cloudwatch_event_api_destination" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_event_archive" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_event_bus" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["event_source_name"]
    confirm    = value == object.name
    reason     = "A partner event bus has the name of its event source."
  }

  unchecked {
    attributes = ["event_source_name"]
    when       = startswith(object.name, "aws.partner/")
    reason     = "The bus has the name of a partner's event source, which the provider never reads."
  }
}

rule "aws_cloudwatch_event_bus_policy" {
  examined = true
  id       = join("@", concat([coalesce(config.event_bus_name, "default")], compact([config.region])))
}

rule "aws_cloudwatch_event_connection" {
  id = join("@", concat([config.name], compact([config.region])))

  assumed {
    attributes = [
      "auth_parameters.api_key.value",
      "auth_parameters.basic.password",
      "auth_parameters.oauth.client_parameters.client_secret",
      "auth_parameters.invocation_http_parameters.body.value",
      "auth_parameters.invocation_http_parameters.header.value",
      "auth_parameters.invocation_http_parameters.query_string.value",
      "auth_parameters.oauth.oauth_http_parameters.body.value",
      "auth_parameters.oauth.oauth_http_parameters.header.value",
      "auth_parameters.oauth.oauth_http_parameters.query_string.value",
    ]
    reason = "EventBridge keeps secret values in Secrets Manager and does not return them."
  }
}

rule "aws_cloudwatch_event_endpoint" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_event_permission" {
  examined = true
  id = join("@", concat(
    [join("/", concat([for bus in compact([config.event_bus_name]) : bus if bus != "default"], [config.statement_id]))],
    compact([config.region]),
  ))
}

rule "aws_cloudwatch_event_rule" {
  examined = true
  id = join("@", concat(
    [join("/", concat([for bus in compact([config.event_bus_name]) : bus if bus != "default"], [config.name]))],
    compact([config.region]),
  ))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only lets the provider delete what another AWS service manages; EventBridge does not store it."
  }

  reimport {
    attributes = ["event_bus_name"]
    when = anytrue([
      for it in [[coalesce(value, "default"), live], [live, coalesce(value, "default")]] :
      try(regex("^arn:[^:]+:events:${object.region}:\\d+:event-bus/(.+)$", it[0])[0] == it[1], false)
    ])
    id      = "${coalesce(value, "default")}/${object.name}@${object.region}"
    confirm = probed.arn == object.arn
    reason  = "The provider copies it from the import ID, which may hold the bus's name or its ARN."
  }

  read {
    attributes = ["event_pattern"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_cloudwatch_event_target" {
  id = join("@", concat(
    [join("/", concat([for bus in compact([config.event_bus_name]) : bus if bus != "default"], [config.rule, config.target_id]))],
    compact([config.region]),
  ))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only lets the provider delete what another AWS service manages; EventBridge does not store it."
  }

  read {
    attributes = ["event_bus_name"]
    when       = startswith(value, "arn:") != startswith(live, "arn:")
    witness "aws_cloudwatch_event_bus" {
      region = object.region
      name   = startswith(value, "arn:") ? live : value
    }
    confirm = contains([value, live], witness.arn)
    reason  = "The provider copies it from the import ID, which may hold the bus's name or its ARN."
  }

  read {
    attributes = [
      "appsync_target",
      "batch_target",
      "dead_letter_config",
      "ecs_target",
      "input_transformer",
      "kinesis_target",
      "redshift_target",
      "retry_policy",
      "run_command_targets",
      "sagemaker_pipeline_target",
      "sqs_target",
    ]
    confirm = false
    reason  = "The provider reports it whenever the live object has it."
  }

  distinguishes {
    attributes = ["rule", "target_id"]
    reason     = "The ID joins them with a dash, which either may contain."
  }

  equivalent {
    attributes  = ["input"]
    when        = jsondecode(value) == jsondecode(live)
    overwritten = true
    reason      = "It is the same JSON document, laid out differently."
  }
}

rule "aws_cloudwatch_event_archive | aws_cloudwatch_event_rule" {
  equivalent {
    attributes = ["event_pattern"]
    when = length(distinct([
      # Only lists of plain strings are sorted, because order matters in a numeric comparison.
      for pattern in [jsonencode(jsondecode(value)), jsonencode(jsondecode(live))] : jsonencode([
        replace(pattern, "/\\[\"[^\"]*\"(,\"[^\"]*\")*\\]/", "[]"),
        [for strings in regexall("\\[\"[^\"]*\"(?:,\"[^\"]*\")*\\]", pattern) : sort(jsondecode(strings))],
      ])
    ])) == 1
    overwritten = true
    reason      = "It lists the same alternatives in another order."
  }
}
