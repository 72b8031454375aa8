rule "aws_sqs_queue" {}

rule "aws_sqs_queue_policy" {
  id = join("@", concat([config.queue_url], compact([config.region])))
}

rule "aws_sqs_queue_redrive_allow_policy" {
  id = join("@", concat([config.queue_url], compact([config.region])))
}

rule "aws_sqs_queue_redrive_policy" {
  id = join("@", concat([config.queue_url], compact([config.region])))
}
