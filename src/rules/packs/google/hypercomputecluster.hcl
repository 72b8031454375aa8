rule "google_hypercomputecluster_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.cluster_id}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.cluster_id}"
  )
}
