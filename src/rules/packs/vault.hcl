# hashicorp/vault. An import ID cannot name a namespace (the provider takes that from
# TERRAFORM_VAULT_NAMESPACE_IMPORT), so a block that sets `namespace` gets no derived ID.

rule "vault_*" {
  directive {
    attributes = ["disable_remount"]
    reason     = "Only decides whether a new path moves the mount or replaces it; Vault does not store it."
  }
}

# Once the state has a `tune` block, Read copies its lease times instead of reporting them. Only the
# imported ones are live, so each clause here compares with those.
rule "vault_auth_backend | vault_*_auth_backend" {
  equivalent {
    attributes = ["tune.default_lease_ttl", "tune.max_lease_ttl"]
    when       = timeadd("2000-01-01T00:00:00Z", value) == timeadd("2000-01-01T00:00:00Z", live)
    reason     = "It is the same duration in other units."
  }

  assumed {
    attributes = ["tune.default_lease_ttl", "tune.max_lease_ttl"]
    guessed    = true
    when       = length(compact([value])) == 0 && live == "768h"
    reason     = "Vault reports its built-in lease time, and not whether the mount inherits it."
  }

  equivalent {
    attributes = ["tune.token_type"]
    when       = length(compact([value])) == 0 && live == "default-service"
    reason     = "Vault reports its default when none is set."
  }

  equivalent {
    attributes = ["tune.listing_visibility"]
    when       = length(compact([value])) == 0 && live == "hidden"
    reason     = "A mount is hidden when nothing is set."
  }
}

rule "vault_policy" {
  id = config.namespace == null ? config.name : null
}

rule "vault_mount" {
  id = config.namespace == null ? config.path : null

  equivalent {
    attributes = ["type"]
    when       = value == "kv-v2" && live == "kv" && object.options.version == "2"
    reason     = "`kv-v2` is another name for version 2 of `kv`."
  }

  equivalent {
    attributes = ["options"]
    when       = config.type == "kv-v2" && object.type == "kv" && tomap(merge(value, { version = "2" })) == live
    reason     = "`kv-v2` implies the version."
  }
}

# Secrets

rule "vault_kv_secret" {
  id = config.namespace == null ? config.path : null
}

rule "vault_generic_secret" {
  id = config.namespace == null ? config.path : null

  directive {
    attributes = ["disable_read", "delete_all_versions"]
    reason     = "Only steers how the provider refreshes and deletes the secret."
  }
}

rule "vault_kv_secret_v2" {
  id = config.namespace == null ? "${config.mount}/data/${config.name}" : null

  directive {
    attributes = ["disable_read", "delete_all_versions", "cas", "options"]
    reason     = "Only steers how the provider writes, refreshes and deletes the secret."
  }

  read {
    attributes = ["data_json"]
    when       = config.disable_read != true
    witness "vault_kv_secret_v2" {
      namespace = object.namespace
      mount     = object.mount
      name      = object.name
    }
    confirm = jsondecode(value) == jsondecode(witness.data_json)
    reason  = "It matches the latest version of the secret."
  }

  read {
    attributes = ["data_json_wo_version"]
    when       = config.disable_read != true
    witness "vault_kv_secret_v2" {
      namespace = object.namespace
      mount     = object.mount
      name      = object.name
    }
    confirm = jsondecode(config.data_json_wo) == jsondecode(witness.data_json)
    reason  = "The write-only data matches the latest version of the secret."
  }
}

# Auth methods

rule "vault_auth_backend" {
  id = config.namespace == null ? coalesce(config.path, config.type) : null
}

rule "vault_approle_auth_backend_role" {
  id = config.namespace == null ? "auth/${coalesce(config.backend, "approle")}/role/${config.role_name}" : null
}

rule "vault_token_auth_backend_role" {
  id = config.namespace == null ? "auth/token/roles/${config.role_name}" : null
}

rule "vault_aws_auth_backend_client" {
  id = config.namespace == null ? "auth/${coalesce(config.backend, "aws")}/config/client" : null

  assumed {
    attributes = ["secret_key"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_aws_auth_backend_role" {
  id = config.namespace == null ? "auth/${coalesce(config.backend, "aws")}/role/${config.role}" : null
}

rule "vault_github_auth_backend" {
  id = config.namespace == null ? coalesce(config.path, "github") : null
}

rule "vault_jwt_auth_backend" {
  id = config.namespace == null ? coalesce(config.path, "jwt") : null

  read {
    attributes = ["description"]
    witness "vault_auth_backend" {
      namespace = object.namespace
      path      = object.path
    }
    confirm = value == witness.description
    reason  = "The data source for auth methods reports the same description."
  }

  assumed {
    attributes = ["oidc_client_secret"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_jwt_auth_backend_role" {
  id = config.namespace == null ? "auth/${coalesce(config.backend, "jwt")}/role/${config.role_name}" : null

  assumed {
    attributes = ["disable_bound_claims_parsing"]
    reason     = "The provider reports a list of claims and one claim with commas alike."
  }
}

rule "vault_kubernetes_auth_backend_config" {
  id = config.namespace == null ? "auth/${coalesce(config.backend, "kubernetes")}/config" : null

  assumed {
    attributes = ["token_reviewer_jwt"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_kubernetes_auth_backend_role" {
  id = config.namespace == null ? "auth/${coalesce(config.backend, "kubernetes")}/role/${config.role_name}" : null
}

rule "vault_ldap_auth_backend" {
  id = config.namespace == null ? coalesce(config.path, "ldap") : null

  assumed {
    attributes = ["bindpass", "client_tls_cert", "client_tls_key"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_ldap_auth_backend_group" {
  id = config.namespace == null ? "auth/${coalesce(config.backend, "ldap")}/groups/${config.groupname}" : null
}

rule "vault_identity_entity | vault_identity_group" {
  directive {
    attributes = ["external_policies", "external_member_*"]
    reason     = "Only tells the provider to leave these to other resources; Vault does not store it."
  }
}

# Secrets engines

rule "vault_aws_secret_backend" {
  id = config.namespace == null ? coalesce(config.path, "aws") : null

  assumed {
    attributes = ["secret_key"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_consul_secret_backend" {
  id = config.namespace == null ? coalesce(config.path, "consul") : null

  assumed {
    attributes = ["token", "ca_cert", "client_cert", "client_key"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_kubernetes_secret_backend" {
  id = config.namespace == null ? config.path : null

  assumed {
    attributes = ["service_account_jwt"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_rabbitmq_secret_backend" {
  id = config.namespace == null ? coalesce(config.path, "rabbitmq") : null

  directive {
    attributes = ["verify_connection"]
    reason     = "Only has Vault try the connection when it is written."
  }

  assumed {
    attributes = ["connection_uri", "username", "password"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_database_secret_backend_connection" {
  id = config.namespace == null ? "${config.backend}/config/${config.name}" : null

  directive {
    attributes = ["verify_connection"]
    reason     = "Only has Vault try the connection when it is written."
  }

  assumed {
    attributes = ["*.password"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_database_secret_backend_static_role" {
  id = config.namespace == null ? "${config.backend}/static-roles/${config.name}" : null
}

rule "vault_aws_secret_backend_role | vault_database_secret_backend_role | vault_pki_secret_backend_role | vault_ssh_secret_backend_role" {
  id = config.namespace == null ? "${config.backend}/roles/${config.name}" : null
}

rule "vault_pki_secret_backend_crl_config" {
  id = config.namespace == null ? "${config.backend}/config/crl" : null

  read {
    attributes = ["backend"]
    confirm    = object.id == "${trim(value, "/")}/config/crl"
    reason     = "The ID names this mount. Import cuts letters off the end of its name."
  }
}

rule "vault_ssh_secret_backend_ca" {
  id = config.namespace == null ? coalesce(config.backend, "ssh") : null

  read {
    attributes = ["key_type"]
    confirm    = startswith(object.public_key, "${value} ") ? true : null
    reason     = "The public key is of this type."
  }

  unverified {
    attributes = ["key_type"]
    reason     = "The public key names another type, or spells this one differently."
  }

  assumed {
    attributes = ["generate_signing_key"]
    reason     = "Vault does not report whether it generated the key."
  }

  assumed {
    attributes = ["private_key"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_transit_secret_backend_key" {
  id = config.namespace == null ? "${config.backend}/keys/${config.name}" : null
}

rule "vault_*" {
  distinguishes {
    attributes = ["namespace"]
    reason     = "A path is unique only in its namespace, which the ID leaves out."
  }
}
