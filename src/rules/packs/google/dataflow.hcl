rule "google_dataflow_job" {
  directive {
    attributes = ["on_delete", "skip_wait_on_job_termination"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}
