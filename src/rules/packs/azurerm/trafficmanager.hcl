rule "azurerm_traffic_manager_profile" { examined = true }
