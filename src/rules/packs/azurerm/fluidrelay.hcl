rule "azurerm_fluid_relay_server" {
  examined = true

  unverified {
    attributes = ["storage_sku"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}
