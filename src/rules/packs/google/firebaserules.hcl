rule "google_firebaserules_release" {
  id = "projects/${config.project}/releases/${config.name}"
}
