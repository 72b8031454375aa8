rule "google_cloud_ids_endpoint" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/endpoints/${config.name}"
  )
}
