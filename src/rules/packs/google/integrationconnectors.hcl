rule "google_integration_connectors_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/connections/${config.name}"
  )
}

rule "google_integration_connectors_endpoint_attachment" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/endpointAttachments/${config.name}"
  )
}

rule "google_integration_connectors_managed_zone" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/managedZones/${config.name}"
  )
}
