rule "google_dataproc_metastore_federation" {
  id = (
    config.project == null
    ? "${config.location}/${config.federation_id}"
    : "projects/${config.project}/locations/${config.location}/federations/${config.federation_id}"
  )

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }
}

rule "google_dataproc_metastore_service" {
  id = (
    config.project == null
    ? "${config.location}/${config.service_id}"
    : "projects/${config.project}/locations/${config.location}/services/${config.service_id}"
  )
}
