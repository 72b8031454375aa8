rule "azurerm_data_protection_backup_instance_data_lake_storage" {
  id = "${config.data_protection_backup_vault_id}/backupInstances/${config.name}"
}

rule "azurerm_data_protection_backup_instance_kubernetes_cluster" {
  id = "${config.vault_id}/backupInstances/${config.name}"
}

rule "azurerm_data_protection_backup_instance_mysql_flexible_server" {
  id = "${config.vault_id}/backupInstances/${config.name}"
}

rule "azurerm_data_protection_backup_instance_postgresql_flexible_server" {
  id = "${config.vault_id}/backupInstances/${config.name}"
}
