rule "google_storage_transfer_agent_pool" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/agentPools/${config.name}"
  )
}

rule "google_storage_transfer_job" {
  assumed {
    attributes = [
      "transfer_spec.aws_s3_data_source.aws_access_key",
      "transfer_spec.azure_blob_storage_data_source.azure_credentials",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }

  unverified {
    attributes = ["transfer_spec.azure_blob_storage_data_source.federated_identity_config"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
