rule "azurerm_data_factory" { examined = true }

rule "azurerm_data_factory_credential_service_principal" {
  id       = "${config.data_factory_id}/credentials/${config.name}"
  examined = true
}

rule "azurerm_data_factory_credential_user_managed_identity" {
  id       = "${config.data_factory_id}/credentials/${config.name}"
  examined = true
}

rule "azurerm_data_factory_custom_dataset" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_customer_managed_key" { examined = true }

rule "azurerm_data_factory_data_flow" {
  id       = "${config.data_factory_id}/dataflows/${config.name}"
  examined = true

  unverified {
    attributes = ["source.rejected_linked_service"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_data_factory_dataset_azure_blob" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_azure_sql_table" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_binary" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_cosmosdb_sqlapi" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_delimited_text" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_http" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_json" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_mysql" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_parquet" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true

  unverified {
    attributes = ["compression_level"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_data_factory_dataset_postgresql" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_snowflake" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_dataset_sql_server_table" {
  id       = "${config.data_factory_id}/datasets/${config.name}"
  examined = true
}

rule "azurerm_data_factory_flowlet_data_flow" {
  id       = "${config.data_factory_id}/dataflows/${config.name}"
  examined = true

  unverified {
    attributes = ["source.rejected_linked_service"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_data_factory_integration_runtime_azure" {
  id       = "${config.data_factory_id}/integrationRuntimes/${config.name}"
  examined = true
}

rule "azurerm_data_factory_integration_runtime_azure_ssis" {
  id       = "${config.data_factory_id}/integrationRuntimes/${config.name}"
  examined = true

  assumed {
    attributes = [
      "catalog_info.administrator_password", "custom_setup_script.sas_token",
      "express_custom_setup.command_key.password", "express_custom_setup.component.license",
    ]
    reason = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_integration_runtime_self_hosted" {
  id       = "${config.data_factory_id}/integrationRuntimes/${config.name}"
  examined = true

  secret {
    attributes = ["primary_authorization_key", "secondary_authorization_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_data_factory_linked_custom_service" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  unverified {
    attributes = ["type_properties_json"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_data_factory_linked_service_azure_blob_storage" {
  id = "${config.data_factory_id}/linkedservices/${config.name}"

  assumed {
    attributes = ["connection_string", "sas_uri", "service_principal_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_azure_databricks" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["access_token"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_azure_file_storage" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["connection_string", "password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["host"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_data_factory_linked_service_azure_function" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_azure_search" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["search_service_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_azure_sql_database" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["service_principal_key"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["connection_string"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_data_factory_linked_service_azure_table_storage" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_cosmosdb" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["account_key", "connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_cosmosdb_mongoapi" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_data_lake_storage_gen2" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["service_principal_key", "storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["use_managed_identity"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_data_factory_linked_service_key_vault" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true
}

rule "azurerm_data_factory_linked_service_kusto" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["service_principal_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_mysql" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  unverified {
    attributes = ["connection_string"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_data_factory_linked_service_odata" {
  id = "${config.data_factory_id}/linkedservices/${config.name}"
}

rule "azurerm_data_factory_linked_service_odbc" {
  id = "${config.data_factory_id}/linkedservices/${config.name}"
}

rule "azurerm_data_factory_linked_service_postgresql" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  unverified {
    attributes = ["connection_string"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_data_factory_linked_service_sftp" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["password", "private_key_content_base64", "private_key_passphrase"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["private_key_path"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_data_factory_linked_service_snowflake" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true
}

rule "azurerm_data_factory_linked_service_sql_managed_instance" {
  id = "${config.data_factory_id}/linkedServices/${config.name}"

  assumed {
    attributes = ["service_principal_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_linked_service_sql_server" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true
}

rule "azurerm_data_factory_linked_service_synapse" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true
}

rule "azurerm_data_factory_linked_service_web" {
  id       = "${config.data_factory_id}/linkedservices/${config.name}"
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_data_factory_managed_private_endpoint" { examined = true }

rule "azurerm_data_factory_pipeline" {
  id       = "${config.data_factory_id}/pipelines/${config.name}"
  examined = true
}

rule "azurerm_data_factory_trigger_blob_event" {
  id       = "${config.data_factory_id}/triggers/${config.name}"
  examined = true
}

rule "azurerm_data_factory_trigger_custom_event" {
  id       = "${config.data_factory_id}/triggers/${config.name}"
  examined = true
}

rule "azurerm_data_factory_trigger_schedule" {
  id       = "${config.data_factory_id}/triggers/${config.name}"
  examined = true
}

rule "azurerm_data_factory_trigger_tumbling_window" {
  id       = "${config.data_factory_id}/triggers/${config.name}"
  examined = true
}

rule "azurerm_data_factory_linked_service_*" {
  secret {
    attributes = ["connection_string"]
    reason     = "A connection string may hold a password."
  }
}
