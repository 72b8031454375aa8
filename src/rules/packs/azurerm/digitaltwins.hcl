rule "azurerm_digital_twins_endpoint_eventgrid" {
  id       = "${config.digital_twins_id}/endpoints/${config.name}"
  examined = true

  secret {
    attributes = ["dead_letter_storage_secret", "eventgrid_topic_*_access_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = [
      "dead_letter_storage_secret", "eventgrid_topic_primary_access_key", "eventgrid_topic_secondary_access_key",
    ]
    reason = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_digital_twins_endpoint_eventhub" {
  id       = "${config.digital_twins_id}/endpoints/${config.name}"
  examined = true

  assumed {
    attributes = [
      "dead_letter_storage_secret", "eventhub_primary_connection_string", "eventhub_secondary_connection_string",
    ]
    reason = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_digital_twins_endpoint_servicebus" {
  id       = "${config.digital_twins_id}/endpoints/${config.name}"
  examined = true

  assumed {
    attributes = [
      "dead_letter_storage_secret", "servicebus_primary_connection_string",
      "servicebus_secondary_connection_string",
    ]
    reason = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_digital_twins_instance" { examined = true }

rule "azurerm_digital_twins_time_series_database_connection" {
  id       = "${config.digital_twins_id}/timeSeriesDatabaseConnections/${config.name}"
  examined = true
}
