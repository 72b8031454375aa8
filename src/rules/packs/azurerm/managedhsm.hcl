rule "azurerm_key_vault_managed_hardware_security_module" {
  unverified {
    attributes = ["security_domain_quorum"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_key_vault_managed_hardware_security_module_key" { examined = true }
rule "azurerm_key_vault_managed_hardware_security_module_role_assignment" { examined = true }
rule "azurerm_key_vault_managed_hardware_security_module_role_definition" { examined = true }
