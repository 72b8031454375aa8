rule "azurerm_iothub_consumer_group" { examined = true }
rule "azurerm_iothub_device_update_account" { examined = true }

rule "azurerm_iothub_device_update_instance" {
  id       = "${config.device_update_account_id}/instances/${config.name}"
  examined = true

  assumed {
    attributes = ["diagnostic_storage_account.connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_iothub_dps_certificate" {
  examined = true

  unverified {
    attributes = ["certificate_content"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_iothub_dps_shared_access_policy" {
  examined = true

  read {
    attributes = ["iothub_dps_name"]
    confirm    = lower(value) == lower(split("/", object.id)[8])
    reason     = "It is a part of the ID."
  }
}

rule "azurerm_iothub_endpoint_cosmosdb_account" {
  id       = "${config.iothub_id}/endpoints/${config.name}"
  examined = true

  assumed {
    attributes = ["primary_key", "secondary_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_iothub_enrichment" { examined = true }
rule "azurerm_iothub_fallback_route" { examined = true }
rule "azurerm_iothub_route" { examined = true }
rule "azurerm_iothub_shared_access_policy" { examined = true }
