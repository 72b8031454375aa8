rule "aws_sqs_queue" {}

rule "aws_sqs_queue_policy" {
  id = config.queue_url
}

rule "aws_sqs_queue_redrive_allow_policy" {
  id = config.queue_url
}

rule "aws_sqs_queue_redrive_policy" {
  id = config.queue_url
}
