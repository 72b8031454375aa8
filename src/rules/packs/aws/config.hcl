rule "aws_config_config_rule" {
  id = join("@", concat([config.name], compact([config.region])))

  unverified {
    attributes = ["source.custom_policy_details.policy_text"]
    reason     = "AWS Config does not return the policy with the rule, so it may differ."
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
}

rule "aws_config_delivery_channel" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_config_organization_conformance_pack" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_config_conformance_pack | aws_config_organization_conformance_pack" {
  unverified {
    attributes = ["template_body", "template_s3_uri"]
    reason     = "AWS Config does not return the template, so the live rules may differ from it."
  }

  unchecked {
    attributes = ["template_body", "template_s3_uri"]
    when       = false
    reason     = "It is one of several ways to supply the same content, so leaving it out hides nothing."
  }
}
