# The PKI engine's settings, issuers, keys and roles. Issued certificates are in credentials.hcl.

rule "vault_pki_secret_backend_config_acme" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/config/acme" : null
  examined = true

  equivalent {
    attributes  = ["allowed_roles", "allowed_issuers", "challenge_*_ip_ranges"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

rule "vault_pki_secret_backend_config_auto_tidy" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/config/auto-tidy" : null
  examined = true

  equivalent {
    attributes  = ["*_duration", "*_buffer"]
    when        = duration_seconds(value) == duration_seconds(live)
    overwritten = true
    reason      = "It is the same duration in other units."
  }
}

rule "vault_pki_secret_backend_config_cluster" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/config/cluster" : null
  examined = true
}

rule "vault_pki_secret_backend_config_issuers" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/config/issuers" : null
  examined = true

  implied {
    attributes = ["default"]
    when       = value != null && value != live && live != ""
    witness "vault_pki_secret_backend_issuer" {
      namespace  = object.namespace
      backend    = object.backend
      issuer_ref = live
    }
    equals      = witness.issuer_name == value ? value : null
    guessed     = true
    overwritten = true
    reason      = "It is the name of the issuer whose ID Vault reports."
  }
}

rule "vault_pki_secret_backend_config_urls" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/config/urls" : null
  examined = true

  implied {
    attributes = ["backend"]
    equals     = trimsuffix(object.id, "/config/urls")
    guessed    = true
    reason     = "The ID names this mount. Import keeps only the first part of its path."
  }
}

rule "vault_pki_secret_backend_crl_config" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/config/crl" : null
  examined = true

  implied {
    attributes = ["backend"]
    equals     = trimsuffix(object.id, "/config/crl")
    guessed    = true
    reason     = "The ID names this mount. Import cuts letters off the end of its name."
  }

  equivalent {
    attributes  = ["expiry", "ocsp_expiry", "auto_rebuild_grace_period", "delta_rebuild_interval"]
    when        = duration_seconds(value) == duration_seconds(live)
    overwritten = true
    reason      = "It is the same duration in other units."
  }

  equivalent {
    attributes  = ["expiry"]
    when        = length(compact([value])) == 0 && duration_seconds(live) == duration_seconds("72h")
    overwritten = true
    reason      = "A revocation list is valid for 72 hours when nothing is set."
  }
}

rule "vault_pki_secret_backend_issuer" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/issuer/${config.issuer_ref}" : null
  examined = true

  reimport {
    attributes = ["issuer_ref"]
    when       = value != live && contains([object.issuer_id, object.issuer_name], value)
    id         = "${object.backend}/issuer/${value}"
    confirm    = probed.issuer_id == object.issuer_id
    reason     = "An issuer's name and its ID lead to the same issuer."
  }

  equivalent {
    attributes  = ["usage"]
    when        = setunion([for usage in split(",", value) : trimspace(usage)], ["read-only"]) == toset(split(",", live))
    overwritten = true
    reason      = "Vault sorts the usages, and adds `read-only`."
  }

  equivalent {
    attributes  = ["manual_chain"]
    when        = tolist([for issuer in value : contains(["self", object.issuer_name], issuer) ? object.issuer_id : issuer]) == live
    overwritten = true
    reason      = "Vault stores the issuer's ID for `self` and for its name."
  }
}

rule "vault_pki_secret_backend_key" {
  examined = true

  assumed {
    attributes = ["type"]
    reason     = "It was fixed when the key was made, and Vault does not report it."
  }

  assumed {
    attributes = ["key_bits"]
    guessed    = true
    reason     = "It was fixed when the key was made. Vault does not report it, and Read gives zero."
  }
}

rule "vault_pki_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["key_bits"]
    when        = value == 0 && live == { rsa = 2048, ec = 256 }[object.key_type]
    overwritten = true
    reason      = "Zero stands for the usual size of this type of key."
  }

  equivalent {
    attributes  = ["key_bits"]
    when        = object.key_type == "ed25519" && live == 0
    overwritten = true
    reason      = "An Ed25519 key has only one size, so Vault ignores this one."
  }

  equivalent {
    attributes  = ["key_usage", "ext_key_usage", "cn_validations"]
    when        = toset([for name in value : lower(name)]) == toset([for name in live : lower(name)])
    overwritten = true
    reason      = "The order of this list, and the case of its items, mean nothing."
  }

  equivalent {
    attributes  = ["allowed_domains", "allowed_other_sans", "allowed_serial_numbers", "allowed_uri_sans", "allowed_user_ids", "ext_key_usage_oids"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }

  read {
    attributes = ["allowed_domains", "allowed_serial_numbers", "cn_validations", "ext_key_usage", "ext_key_usage_oids", "key_usage", "policy_identifiers"]
    confirm    = false
    reason     = "The provider reports it whenever the role has it."
  }
}
