rule "azurerm_oracle_autonomous_database" {
  examined = true

  assumed {
    attributes = ["admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_oracle_autonomous_database_backup" { examined = true }

rule "azurerm_oracle_autonomous_database_clone_from_backup" {
  examined = true

  assumed {
    attributes = ["admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["backup_timestamp"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["backup_timestamp"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_oracle_autonomous_database_clone_from_database" {
  examined = true

  assumed {
    attributes = ["admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["refreshable_model"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}

rule "azurerm_oracle_cloud_vm_cluster" { examined = true }
rule "azurerm_oracle_exadata_infrastructure" { examined = true }
rule "azurerm_oracle_exascale_database_storage_vault" { examined = true }
rule "azurerm_oracle_resource_anchor" { examined = true }
