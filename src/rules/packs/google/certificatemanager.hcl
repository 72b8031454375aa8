rule "google_certificate_manager_certificate" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/certificates/${config.name}"
  )

  assumed {
    attributes = ["self_managed"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unchecked {
    attributes = ["self_managed"]
    when       = length(object.managed) == 0
    reason     = "The certificate was uploaded, and the provider never reads it back."
  }
}

rule "google_certificate_manager_certificate_issuance_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/certificateIssuanceConfigs/${config.name}"
  )
}

rule "google_certificate_manager_certificate_map" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/certificateMaps/${config.name}"
  )
}

rule "google_certificate_manager_certificate_map_entry" {
  id = (
    config.project == null
    ? "${config.map}/${config.name}"
    : "projects/${config.project}/locations/global/certificateMaps/${config.map}/certificateMapEntries/${config.name}"
  )
}

rule "google_certificate_manager_dns_authorization" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/dnsAuthorizations/${config.name}"
  )
}

rule "google_certificate_manager_trust_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/trustConfigs/${config.name}"
  )
}
