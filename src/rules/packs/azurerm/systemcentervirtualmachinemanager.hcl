rule "azurerm_system_center_virtual_machine_manager_availability_set" { examined = true }
rule "azurerm_system_center_virtual_machine_manager_cloud" { examined = true }

rule "azurerm_system_center_virtual_machine_manager_server" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_system_center_virtual_machine_manager_virtual_machine_instance" {
  examined = true

  assumed {
    attributes = ["operating_system.admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_system_center_virtual_machine_manager_virtual_machine_instance_guest_agent" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_system_center_virtual_machine_manager_virtual_machine_template" { examined = true }
rule "azurerm_system_center_virtual_machine_manager_virtual_network" { examined = true }
