rule "azurerm_advanced_threat_protection" { examined = true }

rule "azurerm_iot_security_device_group" {
  examined = true

  unverified {
    attributes = [
      "allow_rule.connection_to_ips_not_allowed", "allow_rule.local_users_not_allowed",
      "allow_rule.processes_not_allowed",
    ]
    reason = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_security_center_assessment" { examined = true }
rule "azurerm_security_center_assessment_policy" { examined = true }
rule "azurerm_security_center_auto_provisioning" { examined = true }

rule "azurerm_security_center_automation" {
  examined = true

  assumed {
    attributes = ["action.connection_string", "action.trigger_url"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_security_center_contact" { examined = true }
rule "azurerm_security_center_server_vulnerability_assessment_virtual_machine" { examined = true }
rule "azurerm_security_center_server_vulnerability_assessments_setting" { examined = true }
rule "azurerm_security_center_setting" { examined = true }
rule "azurerm_security_center_storage_defender" { examined = true }
rule "azurerm_security_center_subscription_pricing" { examined = true }
rule "azurerm_security_center_workspace" { examined = true }
