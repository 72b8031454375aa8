rule "azurerm_mssql_database" {
  id       = "${config.server_id}/databases/${config.name}"
  examined = true

  assumed {
    attributes = ["create_mode"]
    when       = endswith(value, "Secondary") == endswith(live, "Secondary")
    guessed    = true
    reason     = "It is fixed at creation, and the importer can only tell whether the database is a secondary."
  }

  unverified {
    attributes = ["create_mode", "creation_source_database_id"]
    when       = try(endswith(config.create_mode, "Secondary"), false) != endswith(object.create_mode, "Secondary")
    reason     = "The importer goes by which database is the secondary now, and a failover changes that."
  }

  assumed {
    attributes = [
      "creation_source_database_id", "recover_database_id", "recovery_point_id", "restore_dropped_database_id",
      "restore_long_term_retention_backup_id", "restore_point_in_time", "sample_name",
    ]
    reason = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = [
      "create_mode", "creation_source_database_id", "recover_database_id", "recovery_point_id",
      "restore_dropped_database_id", "restore_long_term_retention_backup_id", "restore_point_in_time",
      "sample_name",
    ]
    when   = false
    reason = "It describes the creation of the object, and is no setting that the object still has."
  }

  unverified {
    attributes = ["import"]
    reason     = "The provider cannot tell whether this file was imported, and an update imports it."
  }

  unchecked {
    attributes = ["import"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }

  unverified {
    attributes = ["license_type"]
    reason     = "Azure reports no licence for this tier, and an update writes it."
  }

  unchecked {
    attributes = ["license_type"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  directive {
    attributes = ["long_term_retention_policy.immutable_backups_enabled"]
    reason     = "The provider does not send it to Azure."
  }

  assumed {
    attributes = ["threat_detection_policy.storage_account_access_key"]
    when       = length(object.threat_detection_policy[0].storage_endpoint) > 0
    reason     = "Azure accepts the secret but never returns it."
  }

  equivalent {
    attributes  = ["collation"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a SQL Server collation."
  }
}

rule "azurerm_mssql_database_extended_auditing_policy" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_mssql_database_vulnerability_assessment_rule_baseline" { examined = true }
rule "azurerm_mssql_elasticpool" { examined = true }

rule "azurerm_mssql_failover_group" {
  id       = "${config.server_id}/failoverGroups/${config.name}"
  examined = true
}

rule "azurerm_mssql_firewall_rule" {
  id       = "${config.server_id}/firewallRules/${config.name}"
  examined = true
}

rule "azurerm_mssql_job" {
  id       = "${config.job_agent_id}/jobs/${config.name}"
  examined = true
}

rule "azurerm_mssql_job_agent" { examined = true }

rule "azurerm_mssql_job_credential" {
  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_mssql_job_schedule" { examined = true }

rule "azurerm_mssql_job_step" {
  id       = "${config.job_id}/steps/${config.name}"
  examined = true
}

rule "azurerm_mssql_job_target_group" {
  id       = "${config.job_agent_id}/targetGroups/${config.name}"
  examined = true
}

rule "azurerm_mssql_outbound_firewall_rule" {
  id       = "${config.server_id}/outboundFirewallRules/${config.name}"
  examined = true
}

rule "azurerm_mssql_server" {
  examined = true

  assumed {
    attributes = ["administrator_login_password", "administrator_login_password_wo_version"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["administrator_login_password"]
    when       = config.administrator_login_password_wo_version == null && !anytrue(object.azuread_administrator[*].azuread_authentication_only)
    reason     = "The server accepts a password, which Azure never returns."
  }

  unchecked {
    attributes = ["administrator_login_password_wo_version"]
    when       = false
    reason     = "A note on `administrator_login_password` stands for both ways to give the password."
  }
}

rule "azurerm_mssql_server_dns_alias" {
  id       = "${config.mssql_server_id}/dnsAliases/${config.name}"
  examined = true
}

rule "azurerm_mssql_server_extended_auditing_policy" {
  id       = "${config.server_id}/extendedAuditingSettings/default"
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    when       = length(object.storage_endpoint) > 0
    reason     = "Azure accepts the secret but never returns it."
  }

  equivalent {
    attributes  = ["audit_actions_and_groups"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_mssql_server_microsoft_support_auditing_policy" {
  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_mssql_server_security_alert_policy" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_mssql_server_transparent_data_encryption" { examined = true }

rule "azurerm_mssql_server_vulnerability_assessment" {
  examined = true

  assumed {
    attributes = ["storage_account_access_key", "storage_container_sas_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_mssql_virtual_machine" {
  examined = true

  secret {
    attributes = ["auto_backup.storage_account_access_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = [
      "auto_backup.encryption_password", "auto_backup.storage_account_access_key",
      "key_vault_credential.key_vault_url", "key_vault_credential.service_principal_name",
      "key_vault_credential.service_principal_secret", "sql_connectivity_update_password",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["auto_backup.storage_blob_endpoint", "sql_connectivity_update_username", "wsfc_domain_credential"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_mssql_virtual_machine_availability_group_listener" {
  id       = "${config.sql_virtual_machine_group_id}/availabilityGroupListeners/${config.name}"
  examined = true
}

rule "azurerm_mssql_virtual_machine_group" {
  examined = true

  assumed {
    attributes = ["wsfc_domain_profile.storage_account_primary_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_mssql_virtual_network_rule" {
  id       = "${config.server_id}/virtualNetworkRules/${config.name}"
  examined = true
}
