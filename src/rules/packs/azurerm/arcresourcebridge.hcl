rule "azurerm_arc_resource_bridge_appliance" { examined = true }
