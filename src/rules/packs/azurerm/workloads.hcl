rule "azurerm_workloads_sap_discovery_virtual_instance" { examined = true }

rule "azurerm_workloads_sap_single_node_virtual_instance" {
  examined = true

  assumed {
    attributes = ["single_server_configuration.virtual_machine_configuration.os_profile.ssh_private_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_workloads_sap_three_tier_virtual_instance" {
  examined = true

  assumed {
    attributes = [

      "three_tier_configuration.application_server_configuration.virtual_machine_configuration.os_profile.ssh_private_key",
      "three_tier_configuration.central_server_configuration.virtual_machine_configuration.os_profile.ssh_private_key",
      "three_tier_configuration.database_server_configuration.virtual_machine_configuration.os_profile.ssh_private_key",
    ]
    reason = "Azure accepts the secret but never returns it."
  }
}
