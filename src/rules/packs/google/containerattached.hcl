rule "google_container_attached_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/attachedClusters/${config.name}"
  )
}
