rule "aws_codedeploy_app" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_codedeploy_deployment_group" {
  id = join("@", concat(["${config.app_name}:${config.deployment_group_name}"], compact([config.region])))
}
