rule "azurerm_service_fabric_cluster" { examined = true }
