rule "aws_iot_policy" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_iot_thing" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_iot_topic_rule" {
  id = join("@", concat([config.name], compact([config.region])))
}
