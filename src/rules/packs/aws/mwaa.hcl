rule "aws_mwaa_environment" {
  id = join("@", concat([config.name], compact([config.region])))
}
