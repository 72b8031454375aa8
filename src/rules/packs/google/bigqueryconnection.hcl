rule "google_bigquery_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.connection_id}"
    : "projects/${config.project}/locations/${config.location}/connections/${config.connection_id}"
  )
}
