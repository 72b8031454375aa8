rule "azurerm_powerbi_embedded" { examined = true }
