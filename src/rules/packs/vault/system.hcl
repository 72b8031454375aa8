# What is under `sys/`: audit devices, policies, quotas, plugins and storage.

rule "vault_audit" {
  id       = config.namespace == null ? coalesce(config.path, config.type) : null
  examined = true

  reimport {
    attributes = ["path"]
    when       = live != coalesce(value, config.type) && trim(live, "/") == trim(coalesce(value, config.type), "/")
    id         = coalesce(value, config.type)
    reason     = "The importer copies the path from the ID, where slashes at either end mean nothing."
  }

  implied {
    attributes = ["local"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "sys/audit"
    }
    equals = jsondecode(witness.data_json)["${trim(object.id, "/")}/"].local
    reason = "Vault's list of audit devices reports it, and the provider does not read it."
  }

  equivalent {
    attributes = ["options"]
    when = length(distinct([
      for options in [value, live] :
      tomap(merge({ format = "json", hmac_accessor = "true", log_raw = "false", elide_list_responses = "false", prefix = "" }, options))
    ])) == 1
    overwritten = true
    reason      = "They differ only in options that have Vault's default."
  }
}

# It has no importer, and Read finds it by its ID alone.
rule "vault_audit_request_header" {
  id       = config.namespace == null ? config.name : null
  examined = true

  implied {
    attributes = ["name"]
    equals     = lower(value) == lower(object.id) ? value : object.id
    guessed    = true
    reason     = "The ID is the header's name, in any case."
  }
}

rule "vault_policy | vault_password_policy | vault_egp_policy | vault_rgp_policy" {
  id       = config.namespace == null ? config.name : null
  examined = true

  equivalent {
    attributes  = ["policy"]
    when        = trimspace(value) == trimspace(live)
    overwritten = true
    reason      = "The policies differ only in the white space around them."
  }
}

rule "vault_policy | vault_egp_policy | vault_rgp_policy" {
  reimport {
    attributes = ["name"]
    when       = value != live && lower(value) == lower(live)
    id         = value
    reason     = "Vault ignores the case of a policy's name, which the importer copies from the ID."
  }
}

rule "vault_quota_rate_limit | vault_quota_lease_count" {
  id       = config.namespace == null ? config.name : null
  examined = true

  equivalent {
    attributes  = ["path"]
    when        = "${value}/" == live
    overwritten = true
    reason      = "Vault adds a slash to the path of a mount or a namespace."
  }

  # Read reports it only if the state has it. Vault takes it only for a namespace.
  implied {
    attributes = ["inheritable"]
    when       = value != null
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "sys/quotas/${can(object.rate) ? "rate-limit" : "lease-count"}/${object.id}"
    }
    equals = witness.data.inheritable == "true"
    reason = "Vault reports it."
  }

  unchecked {
    attributes = ["inheritable"]
    when       = !startswith(coalesce(object.path, "/"), "auth/")
    reason     = "The provider reports it only for a block that sets it."
  }
}

rule "vault_quota_config" {
  id       = config.namespace == null ? "sys/quotas/config" : null
  examined = true
}

rule "vault_sys_config_cors" {
  id       = "sys/config/cors"
  examined = true

  equivalent {
    attributes  = ["allowed_headers"]
    when        = toset([for name in value : lower(name)]) == toset([for name in live : lower(name)])
    overwritten = true
    reason      = "The case of a header's name means nothing."
  }
}

rule "vault_plugin" {
  id       = config.version == null ? "${config.type}/name/${config.name}" : "${config.type}/version/${config.version}/name/${config.name}"
  examined = true

  assumed {
    attributes = ["env"]
    reason     = "Vault accepts it but never returns it."
  }

  read {
    attributes = ["args"]
    confirm    = false
    reason     = "The provider reports it whenever the plugin has it."
  }
}

rule "vault_plugin_pinned_version | vault_plugin_runtime" {
  id       = "${config.type}/${config.name}"
  examined = true
}

rule "vault_raft_autopilot" {
  id       = config.namespace == null ? "sys/storage/raft/autopilot/configuration" : null
  examined = true

  equivalent {
    attributes  = ["*_threshold", "server_stabilization_time"]
    when        = duration_seconds(value) == duration_seconds(live)
    overwritten = true
    reason      = "It is the same duration in other units."
  }
}
