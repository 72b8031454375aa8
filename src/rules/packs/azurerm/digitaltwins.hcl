rule "azurerm_digital_twins_endpoint_eventgrid" {
  id = "${config.digital_twins_id}/endpoints/${config.name}"

  secret {
    attributes = ["dead_letter_storage_secret", "eventgrid_topic_*_access_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_digital_twins_endpoint_eventhub" {
  id = "${config.digital_twins_id}/endpoints/${config.name}"
}

rule "azurerm_digital_twins_endpoint_servicebus" {
  id = "${config.digital_twins_id}/endpoints/${config.name}"
}

rule "azurerm_digital_twins_time_series_database_connection" {
  id = "${config.digital_twins_id}/timeSeriesDatabaseConnections/${config.name}"
}
