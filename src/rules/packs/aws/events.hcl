rule "aws_cloudwatch_event_api_destination" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_event_archive" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_cloudwatch_event_bus" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["event_source_name"]
    confirm    = value == object.name
    reason     = "A partner event bus has the name of its event source."
  }
}

rule "aws_cloudwatch_event_bus_policy" {
  id = join("@", concat([coalesce(config.event_bus_name, "default")], compact([config.region])))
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

rule "aws_cloudwatch_event_permission" {
  id = join("@", concat(
    [join("/", concat([for bus in compact([config.event_bus_name]) : bus if bus != "default"], [config.statement_id]))],
    compact([config.region]),
  ))
}

rule "aws_cloudwatch_event_rule" {
  id = join("@", concat(
    [join("/", concat([for bus in compact([config.event_bus_name]) : bus if bus != "default"], [config.name]))],
    compact([config.region]),
  ))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only lets the provider delete what another AWS service manages; EventBridge does not store it."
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
}
