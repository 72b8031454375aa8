rule "aws_acm_certificate" {
  directive {
    attributes = ["early_renewal_duration"]
    reason     = "Only decides when the provider asks for a renewal; ACM does not store it."
  }

  read {
    attributes = ["certificate_body"]
    when       = object.type == "IMPORTED"
    witness "aws_acm_certificate" {
      region      = object.region
      domain      = object.domain_name
      types       = ["IMPORTED"]
      key_types   = [object.key_algorithm]
      statuses    = [object.status]
      most_recent = true
    }
    confirm = witness.arn == object.arn && length(witness.certificate) > 0 ? replace(value, "/\\s/", "") == replace(witness.certificate, "/\\s/", "") : null
    reason  = "ACM returns the certificate on request; white space is not compared."
  }

  read {
    attributes = ["certificate_chain"]
    when       = object.type == "IMPORTED"
    witness "aws_acm_certificate" {
      region      = object.region
      domain      = object.domain_name
      types       = ["IMPORTED"]
      key_types   = [object.key_algorithm]
      statuses    = [object.status]
      most_recent = true
    }
    confirm = witness.arn == object.arn && length(witness.certificate_chain) > 0 ? replace(value, "/\\s/", "") == replace(witness.certificate_chain, "/\\s/", "") : null
    reason  = "ACM returns the certificate on request; white space is not compared."
  }

  assumed {
    attributes = ["private_key"]
    when       = object.type == "IMPORTED"
    reason     = "AWS accepts the private key but never returns it."
  }

  assumed {
    attributes = ["validation_option"]
    reason     = "Says where validation mail was sent at creation, which the provider never reads back."
  }

  read {
    attributes = ["certificate_body", "certificate_chain", "private_key"]
    when       = object.type != "IMPORTED"
    confirm    = false
    reason     = "The live certificate was issued by ACM, not imported."
  }

  unchecked {
    attributes = ["certificate_body", "certificate_chain"]
    when       = object.type == "IMPORTED"
    reason     = "The provider never reads an imported certificate back."
  }

  unchecked {
    attributes = ["validation_option"]
    when       = object.validation_method == "EMAIL"
    reason     = "The provider never reads back where validation mail was sent."
  }

  equivalent {
    attributes  = ["domain_name"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Case means nothing in a domain name."
  }
}

rule "aws_acm_certificate_validation" {
  examined = true
  id       = config.certificate_arn

  directive {
    attributes = ["validation_record_fqdns"]
    reason     = "Only has the provider check its list of records before it waits for the certificate; ACM does not store it."
  }
}

rule "aws_acmpca_certificate" {
  examined = true

  assumed {
    attributes = ["api_passthrough", "certificate_signing_request", "signing_algorithm", "template_arn", "validity"]
    reason     = "Part of the request that issued the certificate, which AWS does not return."
  }
}

rule "aws_acmpca_certificate_authority" {
  directive {
    attributes = ["permanent_deletion_time_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }
}

rule "aws_acmpca_certificate_authority_certificate" {
  examined = true
  id       = join("@", concat([config.certificate_authority_arn], compact([config.region])))
}

rule "aws_acmpca_permission" {
  examined = true
  id       = join(",", [config.certificate_authority_arn, config.principal, config.source_account == null ? "" : config.source_account])
}

rule "aws_acmpca_policy" {
  examined = true
  id       = join("@", concat([config.resource_arn], compact([config.region])))
}
