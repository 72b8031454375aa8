rule "aws_acm_certificate" {
  directive {
    attributes = ["early_renewal_duration"]
    reason     = "Only decides when the provider asks for a renewal; ACM does not store it."
  }

  read {
    attributes = ["certificate_body"]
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
    attributes = ["certificate_body", "certificate_chain"]
    when       = object.type == "IMPORTED"
    reason     = "The provider never reads an imported certificate back, and its data source did not return this one."
  }

  assumed {
    attributes = ["private_key"]
    when       = object.type == "IMPORTED"
    reason     = "AWS accepts the private key but never returns it."
  }

  unverified {
    attributes = ["certificate_body", "certificate_chain", "private_key"]
    when       = object.type != "IMPORTED"
    reason     = "The live certificate was issued by ACM, not imported."
  }

  assumed {
    attributes = ["validation_option"]
    reason     = "Says where validation mail was sent at creation, which the provider never reads back."
  }
}

rule "aws_acmpca_certificate" {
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
