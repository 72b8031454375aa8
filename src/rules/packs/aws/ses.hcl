rule "aws_ses_configuration_set" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_ses_domain_dkim" {
  id = join("@", concat([config.domain], compact([config.region])))
}

rule "aws_ses_domain_identity" {
  id = join("@", concat([config.domain], compact([config.region])))
}

rule "aws_ses_domain_mail_from" {
  id = join("@", concat([config.domain], compact([config.region])))
}

rule "aws_ses_email_identity" {
  id = join("@", concat([config.email], compact([config.region])))
}

rule "aws_ses_receipt_rule" {
  id = join("@", concat(["${config.rule_set_name}:${config.name}"], compact([config.region])))

  unverified {
    attributes = ["after"]
    reason     = "The provider never reads the rule's position, and the order decides which rule handles a message."
  }
}

rule "aws_ses_receipt_rule_set" {
  id = join("@", concat([config.rule_set_name], compact([config.region])))
}

rule "aws_ses_template" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_sesv2_configuration_set" {
  id = join("@", concat([config.configuration_set_name], compact([config.region])))
}

rule "aws_sesv2_email_identity" {
  id = join("@", concat([config.email_identity], compact([config.region])))

  read {
    attributes = ["dkim_signing_attributes.domain_signing_selector"]
    confirm    = contains(object.dkim_signing_attributes[0].tokens, value) ? true : null
    reason     = "SES reports the selector of your own key as the identity's token."
  }
  unverified {
    attributes = ["dkim_signing_attributes.domain_signing_selector"]
    reason     = "The identity's tokens do not show this selector."
  }
  unchecked {
    attributes = ["dkim_signing_attributes.domain_signing_selector"]
    when       = false
    reason     = "The note on the private key covers its selector."
  }
  assumed {
    attributes = ["dkim_signing_attributes.domain_signing_private_key"]
    when       = object.dkim_signing_attributes[0].signing_attributes_origin == "EXTERNAL"
    reason     = "SES signs with a key of your own but does not return it."
  }

  read {
    attributes = ["dkim_signing_attributes.domain_signing_private_key"]
    when       = startswith(object.dkim_signing_attributes[0].signing_attributes_origin, "AWS_SES")
    confirm    = false
    reason     = "The live identity does not sign with a key of your own."
  }
}
