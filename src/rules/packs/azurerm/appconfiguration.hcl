rule "azurerm_app_configuration" { examined = true }

rule "azurerm_app_configuration_feature" {
  unverified {
    attributes = ["etag"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_app_configuration_key" { examined = true }
