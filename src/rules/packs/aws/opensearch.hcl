rule "aws_elasticsearch_domain" {
  id = join("@", concat([config.domain_name], compact([config.region])))

  assumed {
    attributes = ["advanced_security_options.master_user_options"]
    when       = object.advanced_security_options[0].enabled
    reason     = "AWS does not return the master user."
  }

  unverified {
    attributes = ["advanced_security_options"]
    when       = config.advanced_security_options[0].enabled && !try(object.advanced_security_options[0].enabled, false)
    reason     = "Fine-grained access control is off on the live domain."
  }

  read {
    attributes = ["advanced_options"]
    decoy      = { for key in keys(value) : key => "reconcile-decoy" }
    reason     = "The provider reports an option that is at its default only when asked for it."
  }
}

rule "aws_opensearch_domain" {
  id = join("@", concat([config.domain_name], compact([config.region])))

  assumed {
    attributes = ["advanced_security_options.master_user_options"]
    when       = object.advanced_security_options[0].enabled
    reason     = "AWS does not return the master user."
  }

  unverified {
    attributes = ["advanced_security_options"]
    when       = config.advanced_security_options[0].enabled && !try(object.advanced_security_options[0].enabled, false)
    reason     = "Fine-grained access control is off on the live domain."
  }

  read {
    attributes = ["advanced_options"]
    decoy      = { for key in keys(value) : key => "reconcile-decoy" }
    reason     = "The provider reports an option that is at its default only when asked for it."
  }
}
