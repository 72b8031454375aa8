rule "google_active_directory_domain" {
  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["domain_name"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_active_directory_domain_trust" {
  id = (
    config.project == null
    ? "${config.domain}/${config.target_domain_name}"
    : "projects/${config.project}/locations/global/domains/${config.domain}/${config.target_domain_name}"
  )

  assumed {
    attributes = ["trust_handshake_secret"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}
