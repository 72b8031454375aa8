rule "azurerm_kusto_cosmosdb_data_connection" {
  id = "${config.kusto_database_id}/dataConnections/${config.name}"
}

rule "azurerm_kusto_script" {
  id = "${config.database_id}/scripts/${config.name}"
}
