rule "google_lustre_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance_id}"
  )
}
