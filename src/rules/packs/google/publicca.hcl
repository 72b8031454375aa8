rule "google_public_ca_external_account_key" {
  unverified {
    attributes = ["location"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}
