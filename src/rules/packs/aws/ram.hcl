rule "aws_ram_principal_association" {
  id = join("@", concat(["${config.resource_share_arn},${config.principal}"], compact([config.region])))
}

rule "aws_ram_resource_association" {
  id = join("@", concat(["${config.resource_share_arn},${config.resource_arn}"], compact([config.region])))
}

rule "aws_ram_resource_share" {}
