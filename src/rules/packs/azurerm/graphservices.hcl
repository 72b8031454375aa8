rule "azurerm_graph_services_account" { examined = true }
