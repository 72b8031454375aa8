rule "azurerm_management_group_template_deployment" { examined = true }

rule "azurerm_management_lock" {
  id       = "${config.scope}/providers/Microsoft.Authorization/locks/${config.name}"
  examined = true
}

rule "azurerm_resource_deployment_script_azure_cli" {
  assumed {
    attributes = ["environment_variable.secure_value", "storage_account.key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_resource_deployment_script_azure_power_shell" {
  assumed {
    attributes = ["environment_variable.secure_value", "storage_account.key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_resource_group" {
  examined = true

  reimport {
    attributes = ["name"]
    when       = value != live && lower(value) == lower(live)
    id         = "${dirname(object.id)}/${value}"
    reason     = "Azure ignores case in this name, which the provider copies from the import ID."
  }
}

rule "azurerm_resource_group_template_deployment" {
  examined = true

  unverified {
    attributes = ["parameters_content"]
    when       = anytrue([for parameter in jsondecode(live) : length(parameter) == 0])
    reason     = "Azure does not return the values of secure parameters."
  }
}

rule "azurerm_resource_management_private_link" { examined = true }
rule "azurerm_resource_management_private_link_association" { examined = true }
rule "azurerm_resource_provider_feature_registration" { examined = true }
rule "azurerm_resource_provider_registration" { examined = true }
rule "azurerm_subscription_template_deployment" { examined = true }
rule "azurerm_tenant_template_deployment" { examined = true }
