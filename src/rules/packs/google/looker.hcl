rule "google_looker_instance" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/instances/${config.name}"
  )

  unverified {
    attributes = ["oauth_config"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}
