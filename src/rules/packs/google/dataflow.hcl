rule "google_dataflow_job" {
  directive {
    attributes = ["on_delete", "skip_wait_on_job_termination"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  unverified {
    attributes = [
      "additional_experiments",
      "enable_streaming_engine",
      "ip_configuration",
      "parameters",
      "subnetwork",
      "transform_name_mapping",
    ]
    reason = "The provider never reads it, and an apply launches the job again with it."
  }

  unverified {
    attributes = ["max_workers", "region", "zone"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}
