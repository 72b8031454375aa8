# Key-value secrets, and writes to arbitrary paths.

rule "vault_kv_secret | vault_generic_secret | vault_generic_endpoint" {
  id       = config.namespace == null ? config.path : null
  examined = true

  reimport {
    attributes = ["path"]
    when       = value != live && trimprefix(value, "/") == trimprefix(live, "/")
    id         = config.path
    reason     = "The importer copies the path from the ID, where a slash at the start means nothing."
  }
}

rule "vault_generic_secret" {
  directive {
    attributes = ["disable_read", "delete_all_versions"]
    reason     = "Only steers how the provider refreshes and deletes the secret."
  }
}

# The import reports every field at the path. With `ignore_absent_fields`, or `disable_read`, the block
# answers only for the fields that it has.
rule "vault_generic_endpoint" {
  directive {
    attributes = ["disable_read", "disable_delete", "ignore_absent_fields"]
    reason     = "Only steers how the provider refreshes and deletes what is at the path."
  }

  equivalent {
    attributes = ["data_json"]
    when = (config.ignore_absent_fields == true || config.disable_read == true) && alltrue([
      for name, field in jsondecode(value) : try(jsondecode(live)[name] == field, false)
    ])
    reason = "Vault reports the same value for each field that the block has."
  }

  equivalent {
    attributes = ["data_json"]
    when = (config.ignore_absent_fields == true || config.disable_read == true) && alltrue([
      for name, field in jsondecode(value) :
      try(jsondecode(live)[name] == field, false) || try(jsondecode(live)[name] == duration_seconds(field), false)
    ])
    overwritten = true
    reason      = "Vault reports the same value for each field that the block has, with durations in seconds."
  }

  assumed {
    attributes = ["data_json"]
    guessed    = true
    when = (config.ignore_absent_fields == true || config.disable_read == true) && alltrue([
      for name, field in jsondecode(value) :
      try(jsondecode(live)[name] == field, can(regex("(password|bindpass|secret|secret_key|private_key|token|jwt|credentials)$", name)))
    ])
    reason = "Vault does not return the fields that hold secrets, and reports the same value for the others."
  }

  unverified {
    attributes = ["write_fields"]
    reason     = "Only a write fills `write_data`, so the next apply has to write again."
  }

  unchecked {
    attributes = ["write_fields"]
    when       = false
    reason     = "Vault does not store it."
  }
}

rule "vault_kv_secret_backend_v2" {
  id       = config.namespace == null ? "${config.mount}/config" : null
  examined = true

  implied {
    attributes = ["mount"]
    equals     = trimsuffix(object.id, "/config")
    guessed    = true
    reason     = "The ID names this mount. Import cuts letters off the end of its name."
  }
}

rule "vault_kv_secret_v2" {
  id       = config.namespace == null ? "${config.mount}/data/${config.name}" : null
  examined = true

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
