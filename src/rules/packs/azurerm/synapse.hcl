rule "azurerm_synapse_firewall_rule" {
  id = "${config.synapse_workspace_id}/firewallRules/${config.name}"
}

rule "azurerm_synapse_integration_runtime_azure" {
  id = "${config.synapse_workspace_id}/integrationRuntimes/${config.name}"
}

rule "azurerm_synapse_integration_runtime_self_hosted" {
  id = "${config.synapse_workspace_id}/integrationRuntimes/${config.name}"
}

rule "azurerm_synapse_linked_service" {
  id = "${config.synapse_workspace_id}/linkedServices/${config.name}"
}

rule "azurerm_synapse_spark_pool" {
  id = "${config.synapse_workspace_id}/bigDataPools/${config.name}"
}

rule "azurerm_synapse_sql_pool" {
  id = "${config.synapse_workspace_id}/sqlPools/${config.name}"
}

rule "azurerm_synapse_sql_pool_workload_classifier" {
  id = "${config.workload_group_id}/workloadClassifiers/${config.name}"
}

rule "azurerm_synapse_sql_pool_workload_group" {
  id = "${config.sql_pool_id}/workloadGroups/${config.name}"
}

rule "azurerm_synapse_workspace" {
  examined = true

  assumed {
    attributes = ["sql_administrator_login_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  read {
    attributes = ["purview_id", "compute_subnet_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes  = ["linking_allowed_for_aad_tenant_ids"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}
