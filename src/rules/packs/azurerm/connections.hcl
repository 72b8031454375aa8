rule "azurerm_api_connection" { examined = true }
