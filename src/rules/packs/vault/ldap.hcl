# The LDAP engine, and the Active Directory engine that it replaces.

rule "vault_ldap_secret_backend | vault_ad_secret_backend" {
  assumed {
    attributes = ["bindpass", "client_tls_cert", "client_tls_key"]
    reason     = "Vault accepts these credentials but never returns them."
  }

  unchecked {
    attributes = ["client_tls_cert", "client_tls_key"]
    when       = object.starttls == true || strcontains(object.url, "ldaps://")
    reason     = "The mount connects with TLS, and Vault never returns a client's certificate or key."
  }

  implied {
    attributes = ["certificate"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "${object.id}/config"
    }
    equals = witness.data.certificate
    reason = "Vault reports it, and the provider does not read it."
  }
}

rule "vault_ldap_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "ldap"), "/") : null
  examined = true
}

rule "vault_ldap_secret_backend_dynamic_role" {
  id       = config.namespace == null ? "${trim(coalesce(config.mount, "ldap"), "/")}/role/${config.role_name}" : null
  examined = true

  implied {
    attributes = ["mount"]
    equals     = regex("^(.+)/role/", object.id)[0]
    guessed    = true
    reason     = "The ID names the mount."
  }

  implied {
    attributes = ["role_name"]
    equals     = regex("^.+/role/(.+)$", object.id)[0]
    guessed    = true
    reason     = "The ID ends in the name."
  }

  equivalent {
    attributes  = ["*_ldif"]
    when        = base64decode(value) == live
    overwritten = true
    reason      = "Vault stores the text that the base64 stands for."
  }
}

rule "vault_ldap_secret_backend_library_set" {
  id       = config.namespace == null ? "${trim(coalesce(config.mount, "ldap"), "/")}/library/${config.name}" : null
  examined = true

  implied {
    attributes = ["mount"]
    equals     = regex("^(.+)/library/", object.id)[0]
    guessed    = true
    reason     = "The ID names the mount."
  }

  implied {
    attributes = ["name"]
    equals     = regex("^.+/library/(.+)$", object.id)[0]
    guessed    = true
    reason     = "The ID ends in the name."
  }

  equivalent {
    attributes  = ["service_account_names"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

rule "vault_ldap_secret_backend_static_role" {
  id       = config.namespace == null ? "${trim(coalesce(config.mount, "ldap"), "/")}/static-role/${config.role_name}" : null
  examined = true

  implied {
    attributes = ["mount"]
    equals     = regex("^(.+)/static-role/", object.id)[0]
    guessed    = true
    reason     = "The ID names the mount."
  }

  implied {
    attributes = ["role_name"]
    equals     = regex("^.+/static-role/(.+)$", object.id)[0]
    guessed    = true
    reason     = "The ID ends in the name."
  }

  assumed {
    attributes = ["skip_import_rotation"]
    reason     = "It took effect when the role was made."
  }

  unchecked {
    attributes = ["skip_import_rotation"]
    when       = false
    reason     = "It leaves no setting behind."
  }
}

rule "vault_ad_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.backend, "ad"), "/") : null
  examined = true

  implied {
    attributes = ["description"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "sys/mounts/${object.id}"
    }
    equals = witness.data.description
    reason = "Vault reports it, and the provider does not read it."
  }

  implied {
    attributes = ["local"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "sys/mounts/${object.id}"
    }
    equals = witness.data.local == "true"
    reason = "Vault reports it, and the provider does not read it."
  }

  unverified {
    attributes = ["anonymous_group_search", "case_sensitive_names", "deny_null_bind", "discoverdn", "groupattr", "groupdn", "groupfilter", "request_timeout", "use_token_groups", "userattr"]
    reason     = "Vault stores it but does not return it."
  }
}

rule "vault_ad_secret_library" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/library/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["service_account_names"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

rule "vault_ad_secret_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.role}" : null
  examined = true
}
