rule "aws_sqs_queue" {
  examined = true
}

rule "aws_sqs_queue_policy" {
  examined = true
  id       = join("@", concat([config.queue_url], compact([config.region])))
}

rule "aws_sqs_queue_redrive_allow_policy" {
  examined = true
  id       = join("@", concat([config.queue_url], compact([config.region])))
}

rule "aws_sqs_queue_redrive_policy" {
  examined = true
  id       = join("@", concat([config.queue_url], compact([config.region])))
}

rule "aws_sqs_queue_policy | aws_sqs_queue_redrive_allow_policy | aws_sqs_queue_redrive_policy" {
  equivalent {
    attributes = ["queue_url"]
    when = length(distinct([
      for url in [value, live] : replace(
        replace(url, "https://queue.amazonaws.com/", "https://sqs.us-east-1.amazonaws.com/"),
        "/^https://([a-z0-9-]+)\\.queue\\.amazonaws/", "https://sqs.$1.amazonaws",
      )
    ])) == 1
    overwritten = true
    reason      = "It is the queue's legacy URL, and the importer takes only the regional one."
  }
}

rule "aws_sqs_queue | aws_sqs_queue_redrive_allow_policy | aws_sqs_queue_redrive_policy" {
  equivalent {
    attributes = ["redrive_allow_policy", "redrive_policy"]
    when = length(distinct([
      for policy in [value, live] : jsonencode({ for name, it in jsondecode(policy) : name => try(tostring(it), sort(it)) })
    ])) == 1
    overwritten = true
    reason      = "It is the same policy, laid out differently or with the count in quotes."
  }
}
