# What generated blocks leave out, and what they cannot hold.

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

rule "azurerm_linux_virtual_machine | azurerm_windows_virtual_machine" {
  placeholder {
    attributes = ["admin_password"]
    when       = try(length(object.admin_username) > 0, false) && !try(object.disable_password_authentication, false)
    reason     = "Azure does not report it, and a new machine needs one."
  }
}

rule "azurerm_postgresql_flexible_server | azurerm_mysql_flexible_server" {
  placeholder {
    attributes = ["administrator_password"]
    when       = try(length(object.administrator_login) > 0, false)
    reason     = "Azure does not report it, and a new server needs one."
  }
}
