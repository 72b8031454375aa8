rule "aws_apprunner_service" {}
