rule "aws_codedeploy_app" {
  id = config.name
}

rule "aws_codedeploy_deployment_group" {
  id = "${config.app_name}:${config.deployment_group_name}"
}
