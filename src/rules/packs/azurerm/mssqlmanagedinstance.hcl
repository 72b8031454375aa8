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

rule "azurerm_mssql_managed_instance_start_stop_schedule" {
  volatile {
    attributes = ["next_execution_time"]
    reason     = "It advances with the schedule."
  }
}
