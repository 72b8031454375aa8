rule "google_data_pipeline_pipeline" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/pipelines/${config.name}"
  )
}
