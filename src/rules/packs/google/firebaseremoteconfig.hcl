rule "google_firebase_remote_config_remote_config" {
  id = "projects/${config.project}/remoteConfig"
}
