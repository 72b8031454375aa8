rule "google_vpc_access_connector" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/connectors/${config.name}"
  )
}
