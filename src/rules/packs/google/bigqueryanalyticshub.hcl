rule "google_bigquery_analytics_hub_data_exchange" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_exchange_id}"
    : "projects/${config.project}/locations/${config.location}/dataExchanges/${config.data_exchange_id}"
  )
}

rule "google_bigquery_analytics_hub_listing" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_exchange_id}/${config.listing_id}"
    : "projects/${config.project}/locations/${config.location}/dataExchanges/${config.data_exchange_id}/listings/${config.listing_id}"
  )

  directive {
    attributes = ["delete_commercial"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}
