rule "azurerm_sentinel_alert_rule_anomaly_built_in" { examined = true }
rule "azurerm_sentinel_alert_rule_anomaly_duplicate" { examined = true }
rule "azurerm_sentinel_alert_rule_fusion" { examined = true }
rule "azurerm_sentinel_alert_rule_machine_learning_behavior_analytics" { examined = true }
rule "azurerm_sentinel_alert_rule_ms_security_incident" { examined = true }
rule "azurerm_sentinel_alert_rule_threat_intelligence" { examined = true }
rule "azurerm_sentinel_automation_rule" { examined = true }
rule "azurerm_sentinel_data_connector_aws_cloud_trail" { examined = true }
rule "azurerm_sentinel_data_connector_aws_s3" { examined = true }
rule "azurerm_sentinel_data_connector_azure_active_directory" { examined = true }
rule "azurerm_sentinel_data_connector_azure_advanced_threat_protection" { examined = true }
rule "azurerm_sentinel_data_connector_azure_security_center" { examined = true }
rule "azurerm_sentinel_data_connector_dynamics_365" { examined = true }
rule "azurerm_sentinel_data_connector_iot" { examined = true }
rule "azurerm_sentinel_data_connector_microsoft_cloud_app_security" { examined = true }
rule "azurerm_sentinel_data_connector_microsoft_defender_advanced_threat_protection" { examined = true }
rule "azurerm_sentinel_data_connector_microsoft_threat_intelligence" { examined = true }
rule "azurerm_sentinel_data_connector_microsoft_threat_protection" { examined = true }
rule "azurerm_sentinel_data_connector_office_365" { examined = true }
rule "azurerm_sentinel_data_connector_office_365_project" { examined = true }
rule "azurerm_sentinel_data_connector_office_atp" { examined = true }
rule "azurerm_sentinel_data_connector_office_irm" { examined = true }
rule "azurerm_sentinel_data_connector_office_power_bi" { examined = true }
rule "azurerm_sentinel_data_connector_threat_intelligence" { examined = true }

rule "azurerm_sentinel_data_connector_threat_intelligence_taxii" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["user_name"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_sentinel_log_analytics_workspace_onboarding" { examined = true }
rule "azurerm_sentinel_metadata" { examined = true }
rule "azurerm_sentinel_threat_intelligence_indicator" { examined = true }
rule "azurerm_sentinel_watchlist" { examined = true }
rule "azurerm_sentinel_watchlist_item" { examined = true }
