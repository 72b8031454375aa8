rule "google_bigquery_data_transfer_config" {
  assumed {
    attributes = ["sensitive_params"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}
