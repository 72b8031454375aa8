rule "azurerm_backup_policy_vm" { examined = true }
rule "azurerm_backup_protected_vm" { examined = true }
rule "azurerm_recovery_services_vault" { examined = true }

rule "azurerm_site_recovery_hyperv_replication_policy" {
  id = "${config.recovery_vault_id}/replicationPolicies/${config.name}"
}

rule "azurerm_site_recovery_services_vault_hyperv_site" {
  id = "${config.recovery_vault_id}/replicationFabrics/${config.name}"
}

rule "azurerm_site_recovery_vmware_replication_policy" {
  id = "${config.recovery_vault_id}/replicationPolicies/${config.name}"
}
