rule "azurerm_backup_container_storage_account" { examined = true }
rule "azurerm_backup_policy_vm" { examined = true }
rule "azurerm_backup_policy_vm_workload" { examined = true }
rule "azurerm_backup_protected_file_share" { examined = true }
rule "azurerm_backup_protected_vm" { examined = true }
rule "azurerm_recovery_services_vault" { examined = true }
rule "azurerm_recovery_services_vault_resource_guard_association" { examined = true }
rule "azurerm_site_recovery_fabric" { examined = true }
rule "azurerm_site_recovery_hyperv_network_mapping" { examined = true }

rule "azurerm_site_recovery_hyperv_replication_policy" {
  id       = "${config.recovery_vault_id}/replicationPolicies/${config.name}"
  examined = true
}

rule "azurerm_site_recovery_hyperv_replication_policy_association" { examined = true }
rule "azurerm_site_recovery_network_mapping" { examined = true }
rule "azurerm_site_recovery_protection_container" { examined = true }
rule "azurerm_site_recovery_protection_container_mapping" { examined = true }
rule "azurerm_site_recovery_replicated_vm" { examined = true }
rule "azurerm_site_recovery_replication_policy" { examined = true }
rule "azurerm_site_recovery_replication_recovery_plan" { examined = true }

rule "azurerm_site_recovery_services_vault_hyperv_site" {
  id       = "${config.recovery_vault_id}/replicationFabrics/${config.name}"
  examined = true
}

rule "azurerm_site_recovery_vmware_replicated_vm" {
  unverified {
    attributes = ["default_recovery_disk_type"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_site_recovery_vmware_replication_policy" {
  id       = "${config.recovery_vault_id}/replicationPolicies/${config.name}"
  examined = true
}

rule "azurerm_site_recovery_vmware_replication_policy_association" { examined = true }
