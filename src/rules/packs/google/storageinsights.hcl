rule "google_storage_insights_dataset_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.dataset_config_id}"
    : "projects/${config.project}/locations/${config.location}/datasetConfigs/${config.dataset_config_id}"
  )

  implied {
    attributes = ["link_dataset"]
    equals     = object.link[0].linked
    reason     = "Import gives false, and link reports whether the dataset is linked."
  }
}

rule "google_storage_insights_report_config" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}
