rule "aws_appconfig_application" {}

rule "aws_appconfig_configuration_profile" {}

rule "aws_appconfig_environment" {}

rule "aws_appconfig_hosted_configuration_version" {}
