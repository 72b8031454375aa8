rule "google_bigquery_data_transfer_config" {
  assumed {
    attributes = ["sensitive_params"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unverified {
    attributes = ["service_account_name"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}
