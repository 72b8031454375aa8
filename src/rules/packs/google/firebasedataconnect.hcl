rule "google_firebase_data_connect_service" {
  id = (
    config.project == null
    ? "${config.location}/${config.service_id}"
    : "projects/${config.project}/locations/${config.location}/services/${config.service_id}"
  )
}
