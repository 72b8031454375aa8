# Mounts of secrets engines. The types that mount one kind of engine share these arguments.

rule "vault_mount | vault_database_secrets_mount | vault_aws_secret_backend | vault_azure_secret_backend | vault_consul_secret_backend | vault_gcp_secret_backend | vault_kmip_secret_backend | vault_kubernetes_secret_backend | vault_ldap_secret_backend | vault_nomad_secret_backend | vault_rabbitmq_secret_backend | vault_terraform_cloud_secret_backend" {
  # `vault secrets list` shows each path with a slash at its end.
  reimport {
    attributes = ["path", "backend"]
    when       = object.id != trim(object.id, "/") && live != value
    id         = trim(object.id, "/")
    reason     = "The importer copies the path from the ID, where slashes at either end mean nothing."
  }

  implied {
    attributes = ["plugin_version"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "sys/mounts/${trim(object.id, "/")}"
    }
    # Vault stores no version for a built-in plugin, even if one was asked for.
    equals = value == witness.data.running_plugin_version && strcontains(coalesce(value, "none"), "+builtin") ? value : witness.data.plugin_version
    reason = "Vault reports the mount's plugin version, which the provider does not read."
  }

  equivalent {
    attributes  = ["listing_visibility"]
    when        = coalesce(value, "hidden") == coalesce(live, "hidden")
    overwritten = true
    reason      = "A mount is hidden when nothing is set."
  }

  equivalent {
    attributes  = ["audit_non_hmac_*_keys", "passthrough_request_headers", "allowed_response_headers", "delegated_auth_accessors"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

# These accept a path with a slash at its end, and keep it in their ID.
rule "vault_mount | vault_database_secrets_mount | vault_kubernetes_secret_backend" {
  id = config.namespace == null ? config.path : null

  reimport {
    attributes = ["path"]
    when       = value != live && trim(value, "/") == trim(live, "/")
    id         = config.path
    reason     = "The importer copies the path from the ID, where slashes at either end mean nothing."
  }
}

rule "vault_mount" {
  examined = true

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

  equivalent {
    attributes  = ["type"]
    when        = length(setsubtract([value, live], ["kv", "kv-v1", "generic"])) == 0 && (value != "kv-v1" || try(object.options.version, "1") == "1")
    overwritten = true
    reason      = "`generic` is the former name of `kv`, and `kv-v1` is another name for its version 1."
  }

  equivalent {
    attributes  = ["options"]
    when        = contains(["kv", "generic"], object.type) && tomap(merge({ version = "1" }, value)) == tomap(merge({ version = "1" }, live))
    overwritten = true
    reason      = "A key-value mount has version 1 when nothing is set."
  }

  equivalent {
    attributes  = ["type"]
    when        = toset([value, live]) == toset(["ldap", "openldap"])
    overwritten = true
    reason      = "`openldap` is the former name of the `ldap` engine."
  }
}
