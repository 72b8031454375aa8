rule "azurerm_ai_foundry" { examined = true }
rule "azurerm_ai_foundry_project" { examined = true }

rule "azurerm_machine_learning_compute_cluster" {
  id = "${config.machine_learning_workspace_id}/computes/${config.name}"
}

rule "azurerm_machine_learning_compute_instance" { examined = true }

rule "azurerm_machine_learning_datastore_blobstorage" {
  id = "${config.workspace_id}/dataStores/${config.name}"

  assumed {
    attributes = ["account_key", "shared_access_signature"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_machine_learning_datastore_datalake_gen2" {
  id = "${config.workspace_id}/dataStores/${config.name}"

  assumed {
    attributes = ["client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["authority_url"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_machine_learning_datastore_fileshare" {
  id = "${config.workspace_id}/dataStores/${config.name}"

  assumed {
    attributes = ["account_key", "shared_access_signature"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_machine_learning_inference_cluster" {
  id       = "${config.machine_learning_workspace_id}/computes/${config.name}"
  examined = true

  unverified {
    attributes = ["ssl"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}

rule "azurerm_machine_learning_synapse_spark" { examined = true }
rule "azurerm_machine_learning_workspace" { examined = true }

rule "azurerm_machine_learning_workspace_network_outbound_rule_fqdn" {
  id       = "${config.workspace_id}/outboundRules/${config.name}"
  examined = true
}

rule "azurerm_machine_learning_workspace_network_outbound_rule_private_endpoint" {
  id       = "${config.workspace_id}/outboundRules/${config.name}"
  examined = true
}

rule "azurerm_machine_learning_workspace_network_outbound_rule_service_tag" {
  id       = "${config.workspace_id}/outboundRules/${config.name}"
  examined = true
}
