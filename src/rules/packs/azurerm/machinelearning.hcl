rule "azurerm_machine_learning_compute_cluster" {
  id = "${config.machine_learning_workspace_id}/computes/${config.name}"
}

rule "azurerm_machine_learning_datastore_blobstorage" {
  id = "${config.workspace_id}/dataStores/${config.name}"
}

rule "azurerm_machine_learning_datastore_datalake_gen2" {
  id = "${config.workspace_id}/dataStores/${config.name}"
}

rule "azurerm_machine_learning_datastore_fileshare" {
  id = "${config.workspace_id}/dataStores/${config.name}"
}

rule "azurerm_machine_learning_inference_cluster" {
  id = "${config.machine_learning_workspace_id}/computes/${config.name}"
}

rule "azurerm_machine_learning_workspace" { examined = true }

rule "azurerm_machine_learning_workspace_network_outbound_rule_fqdn" {
  id = "${config.workspace_id}/outboundRules/${config.name}"
}

rule "azurerm_machine_learning_workspace_network_outbound_rule_private_endpoint" {
  id = "${config.workspace_id}/outboundRules/${config.name}"
}

rule "azurerm_machine_learning_workspace_network_outbound_rule_service_tag" {
  id = "${config.workspace_id}/outboundRules/${config.name}"
}
