rule "azurerm_stream_analytics_cluster" { examined = true }

rule "azurerm_stream_analytics_function_javascript_uda" {
  id       = "${config.stream_analytics_job_id}/functions/${config.name}"
  examined = true
}

rule "azurerm_stream_analytics_function_javascript_udf" { examined = true }

rule "azurerm_stream_analytics_job" {
  examined = true

  assumed {
    attributes = ["job_storage_account.account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_job_schedule" {
  examined = true

  volatile {
    attributes = ["last_output_time"]
    reason     = "It advances while the job runs."
  }
}

rule "azurerm_stream_analytics_job_storage_account" {
  examined = true

  assumed {
    attributes = ["storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_managed_private_endpoint" { examined = true }

rule "azurerm_stream_analytics_output_blob" {
  examined = true

  assumed {
    attributes = ["storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_cosmosdb" {
  id       = "${config.stream_analytics_job_id}/outputs/${config.name}"
  examined = true

  assumed {
    attributes = ["cosmosdb_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_eventhub" {
  examined = true

  assumed {
    attributes = ["shared_access_policy_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_function" {
  examined = true

  assumed {
    attributes = ["api_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_mssql" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_powerbi" {
  id       = "${config.stream_analytics_job_id}/outputs/${config.name}"
  examined = true

  unverified {
    attributes = ["token_user_display_name", "token_user_principal_name"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_stream_analytics_output_servicebus_queue" {
  examined = true

  assumed {
    attributes = ["shared_access_policy_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_servicebus_topic" {
  examined = true

  assumed {
    attributes = ["shared_access_policy_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_synapse" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_output_table" {
  examined = true

  assumed {
    attributes = ["storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_reference_input_blob" {
  examined = true

  assumed {
    attributes = ["storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_reference_input_mssql" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_stream_input_blob" {
  examined = true

  assumed {
    attributes = ["storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_stream_input_eventhub" {
  examined = true

  assumed {
    attributes = ["shared_access_policy_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_stream_input_eventhub_v2" {
  id       = "${config.stream_analytics_job_id}/inputs/${config.name}"
  examined = true

  assumed {
    attributes = ["shared_access_policy_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stream_analytics_stream_input_iothub" {
  examined = true

  assumed {
    attributes = ["shared_access_policy_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
