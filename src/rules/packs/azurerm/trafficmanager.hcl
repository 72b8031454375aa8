rule "azurerm_traffic_manager_azure_endpoint" { examined = true }
rule "azurerm_traffic_manager_external_endpoint" { examined = true }
rule "azurerm_traffic_manager_nested_endpoint" { examined = true }
rule "azurerm_traffic_manager_profile" { examined = true }
