rule "azurerm_mysql_flexible_database" {
  examined = true

  equivalent {
    attributes  = ["charset", "collation"]
    when        = replace(lower(value), "utf8mb3", "utf8") == replace(lower(live), "utf8mb3", "utf8")
    overwritten = true
    reason      = "MySQL reads `utf8` as `utf8mb3`."
  }
}

rule "azurerm_mysql_flexible_server" {
  examined = true

  assumed {
    attributes = ["administrator_password", "administrator_password_wo_version"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["administrator_password"]
    when       = config.administrator_password_wo_version == null
    reason     = "The server accepts a password, which Azure never returns."
  }

  unchecked {
    attributes = ["administrator_password_wo_version"]
    when       = false
    reason     = "A note on `administrator_password` stands for both ways to give the password."
  }

  assumed {
    attributes = ["create_mode", "point_in_time_restore_time_in_utc"]
    when       = config.create_mode != "Replica" || config.replication_role == "None" || try(length(object.source_server_id) > 0, false)
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["create_mode", "point_in_time_restore_time_in_utc"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_mysql_flexible_server_active_directory_administrator" { examined = true }
rule "azurerm_mysql_flexible_server_configuration" { examined = true }
rule "azurerm_mysql_flexible_server_firewall_rule" { examined = true }
