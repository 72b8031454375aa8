rule "aws_ses_configuration_set" {
  id = config.name
}

rule "aws_ses_domain_dkim" {
  id = config.domain
}

rule "aws_ses_domain_identity" {
  id = config.domain
}

rule "aws_ses_domain_mail_from" {
  id = config.domain
}

rule "aws_ses_email_identity" {
  id = config.email
}

rule "aws_ses_receipt_rule" {
  id = "${config.rule_set_name}:${config.name}"

  unverified {
    attributes = ["after"]
    reason     = "The provider never reads the rule's position, and the order decides which rule handles a message."
  }
}

rule "aws_ses_receipt_rule_set" {
  id = config.rule_set_name
}

rule "aws_ses_template" {
  id = config.name
}

rule "aws_sesv2_configuration_set" {
  id = config.configuration_set_name
}

rule "aws_sesv2_email_identity" {
  id = config.email_identity

  assumed {
    attributes = [
      "dkim_signing_attributes.domain_signing_private_key",
      "dkim_signing_attributes.domain_signing_selector",
    ]
    when   = object.dkim_signing_attributes[0].signing_attributes_origin == "EXTERNAL"
    reason = "SES signs with a key of your own but does not return it."
  }

  unverified {
    attributes = ["dkim_signing_attributes.domain_signing_private_key"]
    when       = try(object.dkim_signing_attributes[0].signing_attributes_origin, "") != "EXTERNAL"
    reason     = "The live identity does not sign with a key of your own."
  }
}
