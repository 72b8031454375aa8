rule "azurerm_management_group" {
  id       = "/providers/Microsoft.Management/managementGroups/${config.name}"
  examined = true
}

rule "azurerm_management_group_subscription_association" {
  id       = "${config.management_group_id}${config.subscription_id}"
  examined = true
}
