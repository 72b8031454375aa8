rule "aws_wafv2_ip_set" {}

rule "aws_wafv2_regex_pattern_set" {}

rule "aws_wafv2_rule_group" {
  unverified {
    attributes = ["rules_json"]
    reason     = "The provider stops reading the live rules once state has this document, so they may differ from it."
  }
}

rule "aws_wafv2_web_acl" {
  unverified {
    attributes = ["rule_json"]
    reason     = "The provider stops reading the live rules once state has this document, so they may differ from it."
  }
  unverified {
    attributes = [
      "rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_acfp_rule_set.response_inspection.header.name",
      "rule.statement.managed_rule_group_statement.managed_rule_group_configs.aws_managed_rules_atp_rule_set.response_inspection.header.name",
    ]
    reason = "The provider does not report the name of this header."
  }
}

rule "aws_wafv2_web_acl_association" {
  id = join("@", concat(["${config.web_acl_arn},${config.resource_arn}"], compact([config.region])))
}

rule "aws_wafv2_web_acl_logging_configuration" {
  id = join("@", concat([config.resource_arn], compact([config.region])))
}
