rule "azurerm_management_group_policy_assignment" {
  id       = "${config.management_group_id}/providers/Microsoft.Authorization/policyAssignments/${config.name}"
  examined = true
}

rule "azurerm_management_group_policy_exemption" { examined = true }
rule "azurerm_management_group_policy_remediation" { examined = true }
rule "azurerm_management_group_policy_set_definition" { examined = true }

rule "azurerm_policy_definition" {
  id       = "${config.management_group_id}/providers/Microsoft.Authorization/policyDefinitions/${config.name}"
  examined = true
}

rule "azurerm_policy_set_definition" {
  id       = "${config.management_group_id}/providers/Microsoft.Authorization/policySetDefinitions/${config.name}"
  examined = true
}

rule "azurerm_policy_virtual_machine_configuration_assignment" { examined = true }

rule "azurerm_resource_group_policy_assignment" {
  id       = "${config.resource_group_id}/providers/Microsoft.Authorization/policyAssignments/${config.name}"
  examined = true
}

rule "azurerm_resource_group_policy_exemption" { examined = true }
rule "azurerm_resource_group_policy_remediation" { examined = true }
rule "azurerm_resource_policy_exemption" { examined = true }
rule "azurerm_resource_policy_remediation" { examined = true }

rule "azurerm_subscription_policy_assignment" {
  id       = "${config.subscription_id}/providers/Microsoft.Authorization/policyAssignments/${config.name}"
  examined = true
}

rule "azurerm_subscription_policy_exemption" { examined = true }
rule "azurerm_subscription_policy_remediation" { examined = true }

rule "azurerm_*_policy_assignment" {
  equivalent {
    attributes  = ["not_scopes"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}
