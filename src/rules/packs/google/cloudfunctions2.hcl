rule "google_cloudfunctions2_function" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/functions/${config.name}"
  )
}
