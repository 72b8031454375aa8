rule "azurerm_fabric_capacity" { examined = true }
