rule "aws_sagemaker_domain" {
  directive {
    attributes = ["retention_policy"]
    reason     = "Only decides whether destroy keeps the domain's file system."
  }
}

rule "aws_sagemaker_endpoint" {
  id = config.name
}

rule "aws_sagemaker_model" {
  id = config.name
}

rule "aws_sagemaker_notebook_instance" {
  id = config.name
}
