rule "google_cloudfunctions_function" {
  id = "projects/${config.project}/locations/${config.region}/functions/${config.name}"
}
