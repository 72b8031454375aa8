rule "azurerm_synapse_firewall_rule" {
  id       = "${config.synapse_workspace_id}/firewallRules/${config.name}"
  examined = true
}

rule "azurerm_synapse_integration_runtime_azure" {
  id       = "${config.synapse_workspace_id}/integrationRuntimes/${config.name}"
  examined = true
}

rule "azurerm_synapse_integration_runtime_self_hosted" {
  id       = "${config.synapse_workspace_id}/integrationRuntimes/${config.name}"
  examined = true
}

rule "azurerm_synapse_linked_service" {
  id       = "${config.synapse_workspace_id}/linkedServices/${config.name}"
  examined = true

  unverified {
    attributes = ["type_properties_json"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_synapse_managed_private_endpoint" { examined = true }
rule "azurerm_synapse_private_link_hub" { examined = true }
rule "azurerm_synapse_role_assignment" { examined = true }

rule "azurerm_synapse_spark_pool" {
  id       = "${config.synapse_workspace_id}/bigDataPools/${config.name}"
  examined = true

  unverified {
    attributes = ["spark_events_folder", "spark_log_folder"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_synapse_sql_pool" {
  id = "${config.synapse_workspace_id}/sqlPools/${config.name}"

  assumed {
    attributes = ["restore.point_in_time"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["restore.point_in_time"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }

  assumed {
    attributes = ["create_mode"]
    guessed    = true
    reason     = "It is fixed at creation, and the provider does not read it back."
  }

  unchecked {
    attributes = ["create_mode"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_synapse_sql_pool_extended_auditing_policy" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_synapse_sql_pool_security_alert_policy" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_synapse_sql_pool_vulnerability_assessment" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key", "storage_container_sas_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_synapse_sql_pool_vulnerability_assessment_baseline" { examined = true }

rule "azurerm_synapse_sql_pool_workload_classifier" {
  id       = "${config.workload_group_id}/workloadClassifiers/${config.name}"
  examined = true
}

rule "azurerm_synapse_sql_pool_workload_group" {
  id       = "${config.sql_pool_id}/workloadGroups/${config.name}"
  examined = true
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

rule "azurerm_synapse_workspace_aad_admin" { examined = true }

rule "azurerm_synapse_workspace_extended_auditing_policy" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_synapse_workspace_key" { examined = true }

rule "azurerm_synapse_workspace_security_alert_policy" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_synapse_workspace_sql_aad_admin" { examined = true }

rule "azurerm_synapse_workspace_vulnerability_assessment" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key", "storage_container_sas_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
