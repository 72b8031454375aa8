rule "google_network_connectivity_internal_range" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/internalRanges/${config.name}"
  )
}

rule "google_network_connectivity_service_connection_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/serviceConnectionPolicies/${config.name}"
  )
}
