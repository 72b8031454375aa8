rule "azurerm_attestation_provider" {
  examined = true

  unverified {
    attributes = ["policy_signing_certificate_data"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}
