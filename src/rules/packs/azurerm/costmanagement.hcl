rule "azurerm_billing_account_cost_management_export" { examined = true }
rule "azurerm_cost_anomaly_alert" { examined = true }
rule "azurerm_cost_management_scheduled_action" { examined = true }
rule "azurerm_resource_group_cost_management_export" { examined = true }
rule "azurerm_resource_group_cost_management_view" { examined = true }
rule "azurerm_subscription_cost_management_export" { examined = true }
rule "azurerm_subscription_cost_management_view" { examined = true }
