rule "azurerm_eventhub" {
  id       = "${config.namespace_id}/eventhubs/${config.name}"
  examined = true
}

rule "azurerm_eventhub_authorization_rule" { examined = true }
rule "azurerm_eventhub_cluster" { examined = true }
rule "azurerm_eventhub_consumer_group" { examined = true }
rule "azurerm_eventhub_namespace" { examined = true }
rule "azurerm_eventhub_namespace_authorization_rule" { examined = true }
rule "azurerm_eventhub_namespace_customer_managed_key" { examined = true }
rule "azurerm_eventhub_namespace_disaster_recovery_config" { examined = true }

rule "azurerm_eventhub_namespace_schema_group" {
  id       = "${config.namespace_id}/schemaGroups/${config.name}"
  examined = true
}
