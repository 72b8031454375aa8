rule "google_data_lineage_config" {
  id = "${config.parent}/locations/${config.location}/config"
}
