rule "aws_cloudwatch_composite_alarm" {
  id = config.alarm_name
}

rule "aws_cloudwatch_dashboard" {
  id = config.dashboard_name
}

rule "aws_cloudwatch_metric_alarm" {
  id = config.alarm_name
}
