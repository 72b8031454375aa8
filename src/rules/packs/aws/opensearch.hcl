rule "aws_elasticsearch_domain" {
  id = join("@", concat([config.domain_name], compact([config.region])))
}

rule "aws_elasticsearch_domain_policy" {
  id = join("@", concat(["esd-policy-${config.domain_name}"], compact([config.region])))
}

rule "aws_opensearch_domain" {
  id = join("@", concat([config.domain_name], compact([config.region])))
}

rule "aws_elasticsearch_domain | aws_opensearch_domain" {
  assumed {
    attributes = ["advanced_security_options.master_user_options"]
    when = (
      object.advanced_security_options[0].enabled &&
      try(config.advanced_security_options[0].master_user_options[0].master_user_arn, null) == null
    )
    reason = "AWS does not return the name and password of the master user."
  }

  read {
    attributes = ["advanced_security_options"]
    when       = config.advanced_security_options[0].enabled && !try(object.advanced_security_options[0].enabled, false)
    confirm    = false
    reason     = "Fine-grained access control is off on the live domain."
  }

  read {
    attributes = ["advanced_options"]
    decoy      = { for key in keys(value) : key => "reconcile-decoy" }
    reason     = "The provider reports an option that is at its default only when asked for it."
  }

  read {
    attributes = ["access_policies", "vpc_options"]
    when       = try(length(live), 0) == 0
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_elasticsearch_domain_policy | aws_opensearch_domain_policy" {
  read {
    attributes = ["domain_name"]
    confirm    = object.id == "esd-policy-${value}" ? true : null
    reason     = "The ID names this domain, and Read looks the policy up by it."
  }
}

rule "aws_elasticsearch_domain_saml_options | aws_opensearch_domain_saml_options" {
  unverified {
    attributes = ["saml_options.master_backend_role", "saml_options.master_user_name"]
    reason     = "AWS does not return who gets full access, so it may differ."
  }
}

rule "aws_opensearch_outbound_connection" {
  directive {
    attributes = ["accept_connection"]
    reason     = "Only tells the provider to accept the connection when it creates it."
  }
}

rule "aws_opensearch_package" {
  assumed {
    attributes = ["package_source"]
    reason     = "OpenSearch copies the package at creation and does not report from where."
  }
}
