rule "aws_iot_policy" {
  id = config.name
}

rule "aws_iot_thing" {
  id = config.name
}

rule "aws_iot_topic_rule" {
  id = config.name
}
