rule "google_cloudfunctions_function" {
  id = "projects/${config.project}/locations/${config.region}/functions/${config.name}"

  unverified {
    attributes = ["build_environment_variables"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
