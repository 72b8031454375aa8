rule "aws_sagemaker_domain" {
  directive {
    attributes = ["retention_policy"]
    reason     = "Only decides whether destroy keeps the domain's file system."
  }
}

rule "aws_sagemaker_endpoint" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_sagemaker_human_task_ui" {
  unverified {
    attributes = ["ui_template"]
    reason     = "SageMaker reports only a hash of the template."
  }
}

rule "aws_sagemaker_model" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_sagemaker_notebook_instance" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_sagemaker_pipeline" {
  unverified {
    attributes = ["pipeline_definition_s3_location"]
    reason     = "The provider does not compare the file with the live definition."
  }
  unchecked {
    attributes = ["pipeline_definition_s3_location"]
    when       = false
    reason     = "The live content is reported as pipeline_definition."
  }
}

rule "aws_sagemaker_workforce" {
  assumed {
    attributes = ["oidc_config.client_secret"]
    reason     = "AWS accepts the secret but never returns it."
  }
}

rule "aws_sagemaker_workteam" {
  unverified {
    attributes = ["workforce_name"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}
