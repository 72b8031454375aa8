rule "aws_mwaa_environment" {
  id = config.name
}
