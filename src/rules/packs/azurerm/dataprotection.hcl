rule "azurerm_data_protection_backup_instance_blob_storage" { examined = true }

rule "azurerm_data_protection_backup_instance_data_lake_storage" {
  id       = "${config.data_protection_backup_vault_id}/backupInstances/${config.name}"
  examined = true
}

rule "azurerm_data_protection_backup_instance_disk" { examined = true }

rule "azurerm_data_protection_backup_instance_kubernetes_cluster" {
  id       = "${config.vault_id}/backupInstances/${config.name}"
  examined = true
}

rule "azurerm_data_protection_backup_instance_mysql_flexible_server" {
  id       = "${config.vault_id}/backupInstances/${config.name}"
  examined = true
}

rule "azurerm_data_protection_backup_instance_postgresql" { examined = true }

rule "azurerm_data_protection_backup_instance_postgresql_flexible_server" {
  id       = "${config.vault_id}/backupInstances/${config.name}"
  examined = true
}

rule "azurerm_data_protection_backup_policy_blob_storage" { examined = true }
rule "azurerm_data_protection_backup_policy_data_lake_storage" { examined = true }
rule "azurerm_data_protection_backup_policy_disk" { examined = true }
rule "azurerm_data_protection_backup_policy_kubernetes_cluster" { examined = true }
rule "azurerm_data_protection_backup_policy_mysql_flexible_server" { examined = true }
rule "azurerm_data_protection_backup_policy_postgresql" { examined = true }
rule "azurerm_data_protection_backup_policy_postgresql_flexible_server" { examined = true }
rule "azurerm_data_protection_backup_vault" { examined = true }
rule "azurerm_data_protection_backup_vault_customer_managed_key" { examined = true }
rule "azurerm_data_protection_resource_guard" { examined = true }
