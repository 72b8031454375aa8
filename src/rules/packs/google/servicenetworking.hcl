rule "google_service_networking_connection" {
  directive {
    attributes = ["update_on_creation_fail"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_service_networking_vpc_service_controls" {
  id = (
    config.project == null
    ? "${config.service}/${config.network}"
    : "services/${config.service}/projects/${config.project}/networks/${config.network}"
  )
}
