rule "google_privateca_ca_pool" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/caPools/${config.name}"
  )
}

rule "google_privateca_certificate" {
  id = (
    config.project == null
    ? "${config.location}/${config.pool}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/caPools/${config.pool}/certificates/${config.name}"
  )

  read {
    attributes = ["certificate_authority"]
    confirm    = basename(value) == basename(object.issuer_certificate_authority)
    reason     = "The certificate reports the authority that issued it."
  }
}

rule "google_privateca_certificate_authority" {
  id = (
    config.project == null
    ? "${config.location}/${config.pool}/${config.certificate_authority_id}"
    : "projects/${config.project}/locations/${config.location}/caPools/${config.pool}/certificateAuthorities/${config.certificate_authority_id}"
  )

  directive {
    attributes = ["skip_grace_period", "ignore_active_certificates_on_deletion"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["desired_state"]
    confirm    = value == object.state
    reason     = "The authority reports that it is in this state."
  }

  read {
    attributes = ["pem_ca_certificate"]
    confirm    = trimspace(value) == trimspace(object.pem_ca_certificates[0]) ? true : null
    reason     = "It is the first of the certificates that the authority reports."
  }

  unverified {
    attributes = ["pem_ca_certificate", "subordinate_config.certificate_authority"]
    reason     = "The provider never reads it, and an apply activates the authority with it."
  }
}

rule "google_privateca_certificate_template" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/certificateTemplates/${config.name}"
  )
}
