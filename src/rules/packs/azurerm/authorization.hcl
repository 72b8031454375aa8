rule "azurerm_marketplace_role_assignment" {
  examined = true

  directive {
    attributes = ["skip_service_principal_aad_check"]
    reason     = "Only lets the creation go ahead before a new principal has been replicated."
  }
}

rule "azurerm_role_assignment" {
  id       = "${trimsuffix(config.scope, "/")}/providers/Microsoft.Authorization/roleAssignments/${config.name}"
  examined = true

  directive {
    attributes = ["skip_service_principal_aad_check"]
    reason     = "Only lets the creation go ahead before a new principal has been replicated."
  }

  equivalent {
    attributes  = ["role_definition_id"]
    when        = lower(basename(value)) == lower(basename(live))
    overwritten = true
    reason      = "A role has one GUID, which Azure reports under the subscription of the assignment."
  }

  equivalent {
    attributes  = ["name"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in GUIDs."
  }
}

rule "azurerm_role_definition" {
  id       = "${regex("^/subscriptions/[^/]+$", config.scope)}/providers/Microsoft.Authorization/roleDefinitions/${config.role_definition_id}|${config.scope}"
  examined = true

  equivalent {
    attributes  = ["assignable_scopes", "permissions.actions", "permissions.not_actions"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_role_management_policy" {
  examined = true

  unverified {
    attributes = ["active_assignment_rules.require_ticket_info"]
    reason     = "The provider does not read it, and an update writes it."
  }
}
