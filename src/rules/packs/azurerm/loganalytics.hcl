rule "azurerm_log_analytics_cluster" { examined = true }
rule "azurerm_log_analytics_cluster_customer_managed_key" { examined = true }
rule "azurerm_log_analytics_data_export_rule" { examined = true }
rule "azurerm_log_analytics_datasource_windows_event" { examined = true }
rule "azurerm_log_analytics_datasource_windows_performance_counter" { examined = true }
rule "azurerm_log_analytics_linked_service" { examined = true }
rule "azurerm_log_analytics_linked_storage_account" { examined = true }
rule "azurerm_log_analytics_query_pack" { examined = true }
rule "azurerm_log_analytics_query_pack_query" { examined = true }

rule "azurerm_log_analytics_saved_search" {
  id       = "${config.log_analytics_workspace_id}/savedSearches/${config.name}"
  examined = true
}

rule "azurerm_log_analytics_solution" { examined = true }

rule "azurerm_log_analytics_storage_insights" {
  examined = true

  assumed {
    attributes = ["storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_log_analytics_workspace" {
  examined = true

  read {
    attributes = ["identity", "reservation_capacity_in_gb_per_day"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_log_analytics_workspace_table_custom_log" {
  id       = "${config.workspace_id}/tables/${config.name}"
  examined = true
}
