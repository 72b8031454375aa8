rule "aws_apprunner_deployment" {
  unverified {
    attributes = ["service_arn"]
    reason     = "The provider never reads back which service was deployed."
  }
}

rule "aws_apprunner_service" {}
