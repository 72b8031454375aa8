# Types that only Vault Enterprise serves. These rules come from the provider's source alone.

rule "vault_namespace" {
  id       = config.namespace == null ? config.path : null
  examined = true
}

rule "vault_azure_secret_backend_static_role" {
  id = config.namespace == null ? "${config.backend}/static-roles/${config.role}" : null

  assumed {
    attributes = ["secret_id", "expiration"]
    reason     = "It describes the credential that Vault took over when the role was made."
  }

  unverified {
    attributes = ["defer_initial_creds", "skip_import_rotation"]
    reason     = "An update sends it, and the provider does not read it."
  }
}

rule "vault_config_ui_custom_message" {
  examined = true

  equivalent {
    attributes  = ["start_time", "end_time"]
    when        = timecmp(value, live) == 0
    overwritten = true
    reason      = "It is the same moment, written differently."
  }

  read {
    attributes = ["link"]
    confirm    = false
    reason     = "The provider reports it whenever the message has one."
  }
}

rule "vault_kmip_secret_backend" {
  id       = config.namespace == null ? config.path : null
  examined = true
}

rule "vault_kmip_secret_ca_imported" {
  assumed {
    attributes = ["ca_pem"]
    reason     = "It was fixed when the authority was imported into Vault, and the provider does not read it."
  }
}

rule "vault_kmip_secret_role" {
  id       = config.namespace == null ? "${config.path}/scope/${config.scope}/role/${config.role}" : null
  examined = true

  implied {
    attributes = ["path"]
    equals     = regex("^(.+)/scope/([^/]+)/role/([^/]+)$", object.id)[0]
    guessed    = true
    reason     = "The ID names the mount."
  }

  implied {
    attributes = ["scope"]
    equals     = regex("^(.+)/scope/([^/]+)/role/([^/]+)$", object.id)[1]
    guessed    = true
    reason     = "The ID names the scope."
  }

  implied {
    attributes = ["role"]
    equals     = regex("^(.+)/scope/([^/]+)/role/([^/]+)$", object.id)[2]
    guessed    = true
    reason     = "The ID names the role."
  }

  unverified {
    attributes = ["ca"]
    reason     = "Vault stores it, and the provider does not read it."
  }
}

rule "vault_kmip_secret_scope" {
  directive {
    attributes = ["force"]
    reason     = "Only decides whether the scope is deleted although it has objects."
  }
}

rule "vault_managed_keys" {
  assumed {
    attributes = ["aws.access_key", "aws.secret_key", "pkcs.pin", "gcp.credentials"]
    guessed    = true
    reason     = "Vault returns it redacted."
  }
}

rule "vault_mfa_duo | vault_mfa_okta | vault_mfa_pingid | vault_mfa_totp" {
  id       = config.namespace == null ? config.name : null
  examined = true

  assumed {
    attributes = ["secret_key", "integration_key", "api_token", "settings_file_base64"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_mfa_duo" {
  implied {
    attributes = ["name"]
    equals     = object.id
    reason     = "The ID is the name."
  }
}

rule "vault_mfa_pingid" {
  assumed {
    attributes = ["mount_accessor", "username_format"]
    reason     = "It was fixed when the method was made, and the provider does not read it."
  }
}

rule "vault_pki_secret_backend_config_cmpv2" {
  id = config.namespace == null ? "${trim(config.backend, "/")}/config/cmp" : null
}

rule "vault_pki_secret_backend_config_est" {
  id = config.namespace == null ? "${trim(config.backend, "/")}/config/est" : null
}

rule "vault_pki_secret_backend_config_scep" {
  id = config.namespace == null ? "${trim(config.backend, "/")}/config/scep" : null
}

rule "vault_pki_external_ca_secret_backend_role" {
  directive {
    attributes = ["force"]
    reason     = "Only decides whether the role is deleted although it has orders."
  }
}

rule "vault_raft_snapshot_agent_config" {
  id = config.namespace == null ? config.name : null

  secret {
    attributes = ["aws_secret_access_key", "aws_session_token", "google_service_account_key", "azure_account_key"]
    reason     = "It is a credential for the storage, and the provider does not mark it."
  }
}

rule "vault_saml_auth_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "saml"), "/") : null
  examined = true
}

rule "vault_saml_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(config.path, "/")}/role/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["bound_subjects"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

# It has no importer, and Read finds it by its ID alone.
rule "vault_scep_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "scep"), "/")}/role/${config.name}" : null
  examined = true

  implied {
    attributes = ["backend"]
    equals     = regex("^auth/(.+)/role/[^/]+$", object.id)[0]
    guessed    = true
    reason     = "The ID names the mount."
  }

  assumed {
    attributes = ["challenge"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_secrets_sync_association" {
  id       = config.namespace == null ? "${config.type}/dest/${config.name}/mount/${config.mount}/secret/${config.secret_name}" : null
  examined = true
}

rule "vault_secrets_sync_config" {
  id       = config.namespace == null ? "global_config" : null
  examined = true
}

rule "vault_secrets_sync_*_destination | vault_secrets_sync_github_apps" {
  id       = config.namespace == null ? config.name : null
  examined = true

  assumed {
    attributes = ["access_key_id", "secret_access_key", "client_secret", "credentials", "access_token", "private_key"]
    reason     = "The provider does not read these credentials."
  }
}

rule "vault_spiffe_auth_backend_config" {
  id = config.namespace == null ? "auth/${config.mount}/config" : null
}

rule "vault_spiffe_auth_backend_role" {
  id = config.namespace == null ? "auth/${config.mount}/role/${config.name}" : null
}

rule "vault_transform_alphabet" {
  id       = config.namespace == null ? "/${trim(config.path, "/")}/alphabet/${config.name}" : null
  examined = true
}

rule "vault_transform_role" {
  id       = config.namespace == null ? "/${trim(config.path, "/")}/role/${config.name}" : null
  examined = true
}

rule "vault_transform_template" {
  id       = config.namespace == null ? "/${trim(config.path, "/")}/template/${config.name}" : null
  examined = true
}

rule "vault_transform_transformation" {
  id       = config.namespace == null ? "/${trim(config.path, "/")}/transformation/${config.name}" : null
  examined = true

  implied {
    attributes = ["template"]
    when       = value != null || config.templates == null
    equals     = one(object.templates)
    reason     = "Vault reports it as the only one of `templates`."
  }
}
