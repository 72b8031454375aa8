rule "google_bigquery_datapolicy_data_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_policy_id}"
    : "projects/${config.project}/locations/${config.location}/dataPolicies/${config.data_policy_id}"
  )
}
