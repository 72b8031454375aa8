rule "google_beyondcorp_app_connection" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/appConnections/${config.name}"
  )
}

rule "google_beyondcorp_app_connector" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/appConnectors/${config.name}"
  )
}

rule "google_beyondcorp_app_gateway" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/appGateways/${config.name}"
  )
}

rule "google_beyondcorp_security_gateway" {
  id = (
    config.project == null
    ? "${config.location}/${config.security_gateway_id}"
    : "projects/${config.project}/locations/${config.location}/securityGateways/${config.security_gateway_id}"
  )
}

rule "google_beyondcorp_security_gateway_application" {
  id = (
    config.project == null
    ? "${config.security_gateway_id}/${config.application_id}"
    : "projects/${config.project}/locations/global/securityGateways/${config.security_gateway_id}/applications/${config.application_id}"
  )
}
