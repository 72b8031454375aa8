rule "google_apikeys_key" {
  id = "projects/${config.project}/locations/global/keys/${config.name}"
}
