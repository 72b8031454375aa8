rule "aws_iot_ca_certificate" {
  assumed {
    attributes = ["verification_certificate_pem"]
    reason     = "Only proved at registration that you hold the CA's key; AWS does not return it."
  }
  unchecked {
    attributes = ["verification_certificate_pem"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
}

rule "aws_iot_certificate" {
  assumed {
    attributes = ["ca_pem", "csr"]
    reason     = "Part of the request that made the certificate, which AWS does not return."
  }
  unchecked {
    attributes = ["ca_pem", "csr"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
}

rule "aws_iot_domain_configuration" {
  assumed {
    attributes = ["validation_certificate_arn"]
    reason     = "Only proved at creation that you own the domain; AWS does not return it."
  }
  unchecked {
    attributes = ["validation_certificate_arn"]
    when       = false
    reason     = "It only steered the creation, so the live object has no such setting to miss."
  }
}

rule "aws_iot_policy" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_iot_policy_attachment" {
  id = join("@", concat(["${config.policy}|${config.target}"], compact([config.region])))

  read {
    attributes = ["policy", "target"]
    confirm    = object.id == "${config.policy}|${config.target}"
    reason     = "The ID names this policy and target, and Read looks for that attachment."
  }
}

rule "aws_iot_thing" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_iot_thing_group_membership" {
  directive {
    attributes = ["override_dynamic_group"]
    reason     = "Only allows the thing to leave a dynamic group when it is added."
  }
}

rule "aws_iot_thing_principal_attachment" {
  id = join("@", concat(["${config.thing}|${config.principal}"], compact([config.region])))
}

rule "aws_iot_topic_rule" {
  id = join("@", concat([config.name], compact([config.region])))
}
