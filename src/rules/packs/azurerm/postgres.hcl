rule "azurerm_postgresql_active_directory_administrator" { examined = true }
rule "azurerm_postgresql_configuration" { examined = true }
rule "azurerm_postgresql_database" { examined = true }
rule "azurerm_postgresql_firewall_rule" { examined = true }

rule "azurerm_postgresql_flexible_server" {
  examined = true

  assumed {
    attributes = ["administrator_password", "administrator_password_wo_version"]
    when       = alltrue(object.authentication[*].password_auth_enabled)
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["administrator_password"]
    when       = config.administrator_password_wo_version == null && alltrue(object.authentication[*].password_auth_enabled)
    reason     = "The server accepts a password, which Azure never returns."
  }

  unchecked {
    attributes = ["administrator_password_wo_version"]
    when       = false
    reason     = "A note on `administrator_password` stands for both ways to give the password."
  }

  read {
    attributes = ["replication_role"]
    when       = value == "None"
    confirm    = !try(length(object.source_server_id) > 0, false)
    reason     = "Azure reports a source server only while the server is a replica."
  }

  unchecked {
    attributes = ["replication_role"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  assumed {
    attributes = ["create_mode", "source_server_id", "point_in_time_restore_time_in_utc"]
    when       = config.create_mode != "Replica" || config.replication_role == "None" || try(length(object.source_server_id) > 0, false)
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["create_mode", "source_server_id", "point_in_time_restore_time_in_utc"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_postgresql_flexible_server_active_directory_administrator" { examined = true }

rule "azurerm_postgresql_flexible_server_backup" {
  id       = "${config.server_id}/backups/${config.name}"
  examined = true
}

rule "azurerm_postgresql_flexible_server_configuration" {
  id       = "${config.server_id}/configurations/${config.name}"
  examined = true
}

rule "azurerm_postgresql_flexible_server_database" {
  id       = "${config.server_id}/databases/${config.name}"
  examined = true

  equivalent {
    attributes  = ["collation"]
    when        = replace(value, "/(?i)\\.utf-?8$/", ".utf8") == replace(live, "/(?i)\\.utf-?8$/", ".utf8")
    overwritten = true
    reason      = "PostgreSQL reads both spellings of the encoding as UTF-8."
  }
}

rule "azurerm_postgresql_flexible_server_firewall_rule" {
  id       = "${config.server_id}/firewallRules/${config.name}"
  examined = true
}

rule "azurerm_postgresql_server" {
  examined = true

  assumed {
    attributes = ["administrator_login_password", "administrator_login_password_wo_version"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["administrator_login_password"]
    when       = config.administrator_login_password_wo_version == null
    reason     = "The server accepts a password, which Azure never returns."
  }

  unchecked {
    attributes = ["administrator_login_password_wo_version"]
    when       = false
    reason     = "A note on `administrator_login_password` stands for both ways to give the password."
  }

  unverified {
    attributes = ["create_mode", "creation_source_server_id"]
    when       = contains([config.create_mode, object.create_mode], "Replica")
    reason     = "An update acts on whether the server is a replica."
  }

  assumed {
    attributes = ["create_mode", "creation_source_server_id", "restore_point_in_time"]
    guessed    = true
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["create_mode", "creation_source_server_id", "restore_point_in_time"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }

  assumed {
    attributes = ["threat_detection_policy.storage_account_access_key"]
    when       = length(object.threat_detection_policy[0].storage_endpoint) > 0
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_postgresql_server_key" { examined = true }
rule "azurerm_postgresql_virtual_network_rule" { examined = true }
