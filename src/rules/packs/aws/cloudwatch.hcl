rule "aws_cloudwatch_composite_alarm" {
  examined = true
  id       = join("@", concat([config.alarm_name], compact([config.region])))
}

rule "aws_cloudwatch_dashboard" {
  examined = true
  id       = join("@", concat([config.dashboard_name], compact([config.region])))
}

rule "aws_cloudwatch_metric_alarm" {
  id = join("@", concat([config.alarm_name], compact([config.region])))

  read {
    attributes = ["metric_query"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_cloudwatch_metric_stream" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["exclude_filter", "include_filter", "statistics_configuration"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}
