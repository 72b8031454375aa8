rule "azurerm_aadb2c_directory" {
  examined = true

  unverified {
    attributes = ["country_code", "display_name"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}
