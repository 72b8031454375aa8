rule "azurerm_monitor_aad_diagnostic_setting" { examined = true }
rule "azurerm_monitor_action_group" { examined = true }

rule "azurerm_monitor_activity_log_alert" {
  examined = true

  equivalent {
    attributes = [
      "criteria.levels", "criteria.resource_groups", "criteria.resource_ids", "criteria.resource_providers",
      "criteria.resource_types", "criteria.statuses", "criteria.sub_statuses",
    ]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_monitor_alert_prometheus_rule_group" { examined = true }
rule "azurerm_monitor_autoscale_setting" { examined = true }
rule "azurerm_monitor_data_collection_endpoint" { examined = true }

rule "azurerm_monitor_data_collection_rule" {
  examined = true

  equivalent {
    attributes  = ["data_flow.destinations", "data_flow.streams"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_monitor_data_collection_rule_association" {
  id       = "${config.target_resource_id}/providers/Microsoft.Insights/dataCollectionRuleAssociations/${config.name}"
  examined = true
}

rule "azurerm_monitor_diagnostic_setting" {
  id       = "${config.target_resource_id}|${config.name}"
  examined = true

  read {
    attributes = ["storage_account_id", "partner_solution_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_monitor_metric_alert" { examined = true }
rule "azurerm_monitor_private_link_scope" { examined = true }
rule "azurerm_monitor_private_link_scoped_service" { examined = true }
rule "azurerm_monitor_scheduled_query_rules_alert" { examined = true }

rule "azurerm_monitor_scheduled_query_rules_alert_v2" {
  examined = true

  equivalent {
    attributes  = ["scopes", "target_resource_types", "action.action_groups"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_monitor_scheduled_query_rules_log" { examined = true }
rule "azurerm_monitor_smart_detector_alert_rule" { examined = true }
rule "azurerm_monitor_workspace" { examined = true }
