rule "azurerm_blueprint_assignment" { examined = true }
