rule "google_cloud_scheduler_job" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/jobs/${config.name}"
  )
}
