rule "azurerm_consumption_budget_management_group" { examined = true }

rule "azurerm_consumption_budget_resource_group" {
  id       = "${config.resource_group_id}/providers/Microsoft.Consumption/budgets/${config.name}"
  examined = true
}

rule "azurerm_consumption_budget_subscription" {
  id       = "${config.subscription_id}/providers/Microsoft.Consumption/budgets/${config.name}"
  examined = true
}

rule "azurerm_consumption_budget_*" {
  equivalent {
    attributes  = ["notification.contact_emails", "notification.contact_groups", "notification.contact_roles"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}
