rule "azurerm_databox_edge_device" { examined = true }
