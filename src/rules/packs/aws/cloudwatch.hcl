rule "aws_cloudwatch_composite_alarm" {
  id = join("@", concat([config.alarm_name], compact([config.region])))
}

rule "aws_cloudwatch_dashboard" {
  id = join("@", concat([config.dashboard_name], compact([config.region])))
}

rule "aws_cloudwatch_metric_alarm" {
  id = join("@", concat([config.alarm_name], compact([config.region])))
}
