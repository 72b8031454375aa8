rule "azurerm_iothub_device_update_instance" {
  id = "${config.device_update_account_id}/instances/${config.name}"
}

rule "azurerm_iothub_endpoint_cosmosdb_account" {
  id = "${config.iothub_id}/endpoints/${config.name}"
}
