rule "google_data_loss_prevention_discovery_config" {
  read {
    attributes = ["location"]
    confirm    = value == regex("(?:^|/)locations/([^/]+)", object.parent)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}
