rule "azurerm_mssql_managed_database" {
  examined = true

  assumed {
    attributes = ["point_in_time_restore.restore_point_in_time"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["point_in_time_restore.restore_point_in_time"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }

  directive {
    attributes = ["long_term_retention_policy.immutable_backups_enabled"]
    reason     = "The provider does not send it to Azure."
  }
}

rule "azurerm_mssql_managed_instance" {
  id       = "/subscriptions/${split("/", config.subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/managedInstances/${config.name}"
  examined = true

  assumed {
    attributes = ["administrator_login_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["azure_active_directory_administrator", "dns_zone_partner_id"]
    reason     = "The provider does not read it, and an update writes it."
  }

  equivalent {
    attributes  = ["collation"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a SQL Server collation."
  }
}

rule "azurerm_mssql_managed_instance_security_alert_policy" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_mssql_managed_instance_start_stop_schedule" {
  examined = true

  volatile {
    attributes = ["next_execution_time"]
    reason     = "It advances with the schedule."
  }
}

rule "azurerm_mssql_managed_instance_transparent_data_encryption" { examined = true }

rule "azurerm_mssql_managed_instance_vulnerability_assessment" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key", "storage_container_sas_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
