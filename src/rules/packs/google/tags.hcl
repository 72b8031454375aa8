rule "google_tags_tag_key" {
  assumed {
    attributes = ["purpose_data"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
