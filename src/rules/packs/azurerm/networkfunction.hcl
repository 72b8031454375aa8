rule "azurerm_network_function_azure_traffic_collector" { examined = true }

rule "azurerm_network_function_collector_policy" {
  id       = "${config.traffic_collector_id}/collectorPolicies/${config.name}"
  examined = true
}
