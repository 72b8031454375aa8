# The database engine. A connection's settings are in a block that is named after its plugin.

rule "vault_database_secret_backend_connection | vault_database_secrets_mount" {
  examined = true

  assumed {
    attributes = ["*.password", "*.private_key", "*.service_account_json"]
    reason     = "Vault accepts it but never returns it."
  }

  assumed {
    attributes = ["*.*_wo_version"]
    reason     = "Counts the changes to a write-only argument. Neither can be read."
  }

  unchecked {
    attributes = ["*.*_wo_version"]
    when       = false
    reason     = "The counter is kept only in the state."
  }

  unchecked {
    attributes = ["postgresql.private_key"]
    when       = length(compact(object.postgresql[*].tls_certificate)) > 0
    reason     = "The connection has a client certificate, and Vault never returns its key."
  }

  unchecked {
    attributes = ["*.service_account_json"]
    when       = contains(flatten([for blocks in values(object) : try(blocks[*].auth_type, [])]), "gcp_iam")
    reason     = "The connection signs in with Google IAM, and Vault never returns a service account's key."
  }

  assumed {
    attributes = ["data", "*.data"]
    reason     = "The provider sends only the `password` of this map, which Vault never returns."
  }

  unchecked {
    attributes = ["data", "*.data"]
    when       = false
    reason     = "The note on `password` covers it."
  }

  assumed {
    attributes = ["*.connection_url"]
    guessed    = true
    when       = value != live && contains([for mask in ["xxxxx", "*****"] : replace(value, "/^([^:]+:\\/\\/[^:\\/@]*):[^@]*@/", "$1:${mask}@")], live)
    reason     = "Vault masks the password in the URL. The rest is the same."
  }

  unchecked {
    attributes = ["*.connection_url"]
    when       = false
    reason     = "Vault reports the URL."
  }

  equivalent {
    attributes  = ["allowed_roles", "*.allowed_roles"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }

  # Vault reports only the settings that were written, and Read gives zero for the others.
  equivalent {
    attributes  = ["*.max_open_connections"]
    when        = value == 4 && coalesce(live, 0) == 0
    overwritten = true
    reason      = "Vault opens at most 4 connections when nothing is set."
  }

  equivalent {
    attributes  = ["postgresql.password_authentication"]
    when        = value == "password" && length(compact([live])) == 0
    overwritten = true
    reason      = "Vault uses `password` when nothing is set."
  }
}

rule "vault_database_secret_backend_connection" {
  id = config.namespace == null ? "${trim(config.backend, "/")}/config/${config.name}" : null

  implied {
    attributes = ["verify_connection"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = object.id
    }
    # A Vault that does not report it does not store it either, and then any value will do.
    equals = lookup(witness.data, "verify_connection", value == false ? "false" : "true") == "true"
    reason = "Vault reports it, and the provider does not read it."
  }
}

rule "vault_database_secrets_mount" {
  implied {
    attributes = ["engine_count"]
    equals     = length(flatten([for blocks in values(object) : try(blocks[*].plugin_name, [])]))
    reason     = "It counts the mount's connections."
  }

  # A clause has one witness, which can speak for only one connection.
  implied {
    attributes = ["*.verify_connection"]
    when       = length(flatten([for blocks in values(object) : try(blocks[*].plugin_name, [])])) == 1
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "${trim(object.id, "/")}/config/${one(flatten([for blocks in values(object) : try([for block in blocks : block.name], [])]))}"
    }
    equals = lookup(witness.data, "verify_connection", value == false ? "false" : "true") == "true"
    reason = "Vault reports it, and the provider does not read it."
  }

  unverified {
    attributes = ["*.verify_connection"]
    reason     = "Vault stores it, and the provider does not read it."
  }
}

rule "vault_database_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.name}" : null
  examined = true
}

rule "vault_database_secret_backend_static_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/static-roles/${config.name}" : null
  examined = true

  assumed {
    attributes = ["self_managed_password"]
    reason     = "Vault accepts it but never returns it."
  }

  unchecked {
    attributes = ["self_managed_password"]
    when       = false
    reason     = "It is only the first password, which Vault then rotates."
  }
}

rule "vault_database_secret_backend_role | vault_database_secret_backend_static_role" {
  equivalent {
    attributes  = ["*_statements"]
    when        = [for statement in value : trimspace(statement)] == [for statement in live : trimspace(statement)]
    overwritten = true
    reason      = "Vault trims the white space around each statement."
  }
}
