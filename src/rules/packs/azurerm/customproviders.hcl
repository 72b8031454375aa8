rule "azurerm_custom_provider" { examined = true }
