rule "azurerm_log_analytics_saved_search" {
  id = "${config.log_analytics_workspace_id}/savedSearches/${config.name}"
}

rule "azurerm_log_analytics_solution" { examined = true }

rule "azurerm_log_analytics_workspace" {
  examined = true

  read {
    attributes = ["identity", "reservation_capacity_in_gb_per_day"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_log_analytics_workspace_table_custom_log" {
  id = "${config.workspace_id}/tables/${config.name}"
}
