rule "google_storage_insights_dataset_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.dataset_config_id}"
    : "projects/${config.project}/locations/${config.location}/datasetConfigs/${config.dataset_config_id}"
  )
}

rule "google_storage_insights_report_config" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}
