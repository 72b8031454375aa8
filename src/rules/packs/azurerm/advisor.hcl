rule "azurerm_advisor_suppression" { examined = true }
