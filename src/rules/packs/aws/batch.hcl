rule "aws_batch_compute_environment" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_batch_job_definition" {
  directive {
    attributes = ["deregister_on_new_revision"]
    reason     = "Only decides what the provider does with the old revision after a later change."
  }
}

rule "aws_batch_job_queue" {}
