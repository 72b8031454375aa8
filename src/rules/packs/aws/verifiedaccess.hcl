rule "aws_verifiedaccess_endpoint" {
  examined = true

  read {
    attributes = ["endpoint_domain_prefix"]
    confirm    = startswith(lower(object.endpoint_domain), "${lower(value)}.")
    reason     = "The endpoint's domain starts with it."
  }
}

rule "aws_verifiedaccess_group" {
  examined = true
}

rule "aws_verifiedaccess_instance" {
  examined = true
}

rule "aws_verifiedaccess_instance_logging_configuration" {
  examined = true
  id       = join("@", concat([config.verifiedaccess_instance_id], compact([config.region])))
}

rule "aws_verifiedaccess_instance_trust_provider_attachment" {
  examined = true
  id = join("@", concat(
    ["${config.verifiedaccess_instance_id}/${config.verifiedaccess_trust_provider_id}"],
    compact([config.region]),
  ))
}

rule "aws_verifiedaccess_trust_provider" {
  examined = true

  assumed {
    attributes = ["oidc_options.client_secret", "native_application_oidc_options.client_secret"]
    reason     = "AWS accepts the client secret but the provider never reads it back."
  }
}
