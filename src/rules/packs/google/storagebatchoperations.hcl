rule "google_storage_batch_operations_job" {
  id = (
    config.project == null
    ? config.job_id
    : "projects/${config.project}/locations/global/jobs/${config.job_id}"
  )

  directive {
    attributes = ["delete_protection"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}
