rule "aws_sagemaker_domain" {
  directive {
    attributes = ["retention_policy"]
    reason     = "Only decides whether destroy keeps the domain's file system."
  }
}

rule "aws_sagemaker_endpoint" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_sagemaker_model" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_sagemaker_notebook_instance" {
  id = join("@", concat([config.name], compact([config.region])))
}
