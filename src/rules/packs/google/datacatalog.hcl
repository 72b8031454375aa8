rule "google_data_catalog_tag_template" {
  directive {
    attributes = ["force_delete"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}
