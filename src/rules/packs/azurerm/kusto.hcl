rule "azurerm_kusto_attached_database_configuration" { examined = true }
rule "azurerm_kusto_cluster" { examined = true }
rule "azurerm_kusto_cluster_customer_managed_key" { examined = true }
rule "azurerm_kusto_cluster_managed_private_endpoint" { examined = true }
rule "azurerm_kusto_cluster_principal_assignment" { examined = true }

rule "azurerm_kusto_cosmosdb_data_connection" {
  id       = "${config.kusto_database_id}/dataConnections/${config.name}"
  examined = true
}

rule "azurerm_kusto_database" { examined = true }
rule "azurerm_kusto_database_principal_assignment" { examined = true }
rule "azurerm_kusto_eventgrid_data_connection" { examined = true }
rule "azurerm_kusto_eventhub_data_connection" { examined = true }
rule "azurerm_kusto_iothub_data_connection" { examined = true }

rule "azurerm_kusto_script" {
  id       = "${config.database_id}/scripts/${config.name}"
  examined = true

  assumed {
    attributes = ["sas_token"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["script_content"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}
