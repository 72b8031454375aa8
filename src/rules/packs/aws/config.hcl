rule "aws_config_config_rule" {
  id = join("@", concat([config.name], compact([config.region])))

  assumed {
    attributes = ["source.custom_policy_details.policy_text"]
    reason     = "AWS Config does not return the policy with the rule."
  }
}

rule "aws_config_configuration_recorder" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_config_configuration_recorder_status" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_config_conformance_pack" {
  id = join("@", concat([config.name], compact([config.region])))

  assumed {
    attributes = ["template_body", "template_s3_uri"]
    reason     = "AWS Config turns the template into rules and does not return it."
  }
}

rule "aws_config_delivery_channel" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_config_organization_conformance_pack" {
  id = join("@", concat([config.name], compact([config.region])))

  assumed {
    attributes = ["template_body", "template_s3_uri"]
    reason     = "AWS Config turns the template into rules and does not return it."
  }
}
