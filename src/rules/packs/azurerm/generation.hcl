# What generated blocks leave out.

rule "azurerm_virtual_network" {
  omit {
    attributes = ["subnet"]
    beside     = ["azurerm_subnet"]
    reason     = "The subnets are resources of their own, and the two would undo each other."
  }
}

rule "azurerm_network_security_group" {
  omit {
    attributes = ["security_rule"]
    beside     = ["azurerm_network_security_rule"]
    reason     = "The rules are resources of their own, and the two would undo each other."
  }
}

rule "azurerm_route_table" {
  omit {
    attributes = ["route"]
    beside     = ["azurerm_route"]
    reason     = "The routes are resources of their own, and the two would undo each other."
  }
}
