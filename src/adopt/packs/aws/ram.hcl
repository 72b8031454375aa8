rule "aws_ram_principal_association" {
  id = "${config.resource_share_arn},${config.principal}"
}

rule "aws_ram_resource_association" {
  id = "${config.resource_share_arn},${config.resource_arn}"
}

rule "aws_ram_resource_share" {}
