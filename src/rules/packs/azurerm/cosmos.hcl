rule "azurerm_cosmosdb_account" {
  examined = true

  read {
    attributes = ["key_vault_key_id", "managed_hsm_key_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes  = ["network_acl_bypass_ids", "cors_rule.allowed_*", "cors_rule.exposed_headers"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_cosmosdb_cassandra_cluster" {
  examined = true

  assumed {
    attributes = ["default_admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_cosmosdb_cassandra_datacenter" {
  id       = "${config.cassandra_cluster_id}/dataCenters/${config.name}"
  examined = true
}

rule "azurerm_cosmosdb_cassandra_keyspace" { examined = true }

rule "azurerm_cosmosdb_cassandra_table" {
  id       = "${config.cassandra_keyspace_id}/tables/${config.name}"
  examined = true
}

rule "azurerm_cosmosdb_gremlin_database" { examined = true }
rule "azurerm_cosmosdb_gremlin_graph" { examined = true }
rule "azurerm_cosmosdb_mongo_collection" { examined = true }
rule "azurerm_cosmosdb_mongo_database" { examined = true }
rule "azurerm_cosmosdb_mongo_role_definition" { examined = true }

rule "azurerm_cosmosdb_mongo_user_definition" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_cosmosdb_postgresql_cluster" {
  volatile {
    attributes = ["earliest_restore_time"]
    reason     = "It advances as backups expire."
  }

  assumed {
    attributes = ["administrator_login_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["source_location"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["source_location"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_cosmosdb_postgresql_coordinator_configuration" {
  id       = "${config.cluster_id}/coordinatorConfigurations/${config.name}"
  examined = true
}

rule "azurerm_cosmosdb_postgresql_firewall_rule" {
  id       = "${config.cluster_id}/firewallRules/${config.name}"
  examined = true
}

rule "azurerm_cosmosdb_postgresql_node_configuration" {
  id       = "${config.cluster_id}/nodeConfigurations/${config.name}"
  examined = true
}

rule "azurerm_cosmosdb_postgresql_role" {
  id       = "${config.cluster_id}/roles/${config.name}"
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_cosmosdb_sql_container" {
  examined = true

  read {
    attributes = ["default_ttl", "analytical_storage_ttl"]
    when       = value != 0
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  read {
    attributes = ["unique_key"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_cosmosdb_sql_database" { examined = true }
rule "azurerm_cosmosdb_sql_dedicated_gateway" { examined = true }

rule "azurerm_cosmosdb_sql_function" {
  id       = "${config.container_id}/userDefinedFunctions/${config.name}"
  examined = true
}

rule "azurerm_cosmosdb_sql_role_assignment" { examined = true }
rule "azurerm_cosmosdb_sql_role_definition" { examined = true }
rule "azurerm_cosmosdb_sql_stored_procedure" { examined = true }

rule "azurerm_cosmosdb_sql_trigger" {
  id       = "${config.container_id}/triggers/${config.name}"
  examined = true
}

rule "azurerm_cosmosdb_table" { examined = true }
