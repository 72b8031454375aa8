# Entities, groups, multi-factor methods and the OIDC provider.

rule "vault_identity_entity_alias | vault_identity_group_alias | vault_identity_mfa_totp" {
  examined = true
}

rule "vault_identity_entity | vault_identity_group" {
  examined = true

  directive {
    attributes = ["external_policies", "external_member_*"]
    reason     = "Only tells the provider to leave these to other resources; Vault does not store it."
  }
}

# These have no importer. Unless `exclusive` is true, Read reports only what the state already has, so
# a witness gives the live value.

rule "vault_identity_entity_policies | vault_identity_group_policies | vault_identity_group_member_entity_ids | vault_identity_group_member_group_ids" {
  examined = true

  directive {
    attributes = ["exclusive"]
    reason     = "Only decides whether what the block does not list counts as a difference; Vault does not store it."
  }
}

rule "vault_identity_entity_policies" {
  id = config.namespace == null ? config.entity_id : null

  implied {
    attributes = ["policies"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "identity/entity/id/${object.id}"
    }
    equals  = [for name in compact(flatten([jsondecode(witness.data.policies)])) : name if config.exclusive != false || contains(value, name)]
    guessed = true
    reason  = "Vault reports the entity's policies."
  }
}

rule "vault_identity_group_policies | vault_identity_group_member_entity_ids | vault_identity_group_member_group_ids" {
  id = config.namespace == null ? config.group_id : null
}

rule "vault_identity_group_policies" {
  implied {
    attributes = ["policies"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "identity/group/id/${object.id}"
    }
    equals  = [for item in compact(flatten([jsondecode(witness.data.policies)])) : item if config.exclusive != false || contains(flatten([value]), item)]
    guessed = true
    reason  = "Vault reports the group's policies."
  }
}

rule "vault_identity_group_member_entity_ids" {
  implied {
    attributes = ["member_entity_ids"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "identity/group/id/${object.id}"
    }
    equals  = [for item in compact(flatten([jsondecode(witness.data.member_entity_ids)])) : item if config.exclusive != false || contains(flatten([value]), item)]
    guessed = true
    reason  = "Vault reports the group's members."
  }
}

rule "vault_identity_group_member_group_ids" {
  implied {
    attributes = ["member_group_ids"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "identity/group/id/${object.id}"
    }
    equals  = [for item in compact(flatten([jsondecode(witness.data.member_group_ids)])) : item if config.exclusive != false || contains(flatten([value]), item)]
    guessed = true
    reason  = "Vault reports the group's members."
  }
}

# Multi-factor authentication

rule "vault_identity_mfa_duo | vault_identity_mfa_okta | vault_identity_mfa_pingid" {
  examined = true

  assumed {
    attributes = ["secret_key", "integration_key", "api_token", "settings_file_base64"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_identity_mfa_okta" {
  unverified {
    attributes = ["primary_email"]
    reason     = "Vault stores it but does not return it."
  }

  equivalent {
    attributes  = ["base_url"]
    when        = coalesce(value, "okta.com") == live
    overwritten = true
    reason      = "Vault uses `okta.com` when nothing is set."
  }
}

rule "vault_identity_mfa_login_enforcement" {
  id       = config.namespace == null ? config.name : null
  examined = true
}

# OIDC

# It has no importer. There is one for each namespace, and Read ignores its ID.
rule "vault_identity_oidc" {
  id       = config.namespace == null ? "identity/oidc/config" : null
  examined = true
}

rule "vault_identity_oidc_key | vault_identity_oidc_role" {
  id       = config.namespace == null ? config.name : null
  examined = true
}

# It has no importer, and Read finds it by its two arguments.
rule "vault_identity_oidc_key_allowed_client_id" {
  id       = config.namespace == null ? "${config.key_name}/${config.allowed_client_id}" : null
  examined = true
}

rule "vault_identity_oidc_scope" {
  id       = config.namespace == null ? "identity/oidc/scope/${config.name}" : null
  examined = true
}

rule "vault_identity_oidc_role | vault_identity_oidc_scope" {
  equivalent {
    attributes  = ["template"]
    when        = trimspace(try(base64decode(value), value)) == trimspace(live)
    overwritten = true
    reason      = "It is the same template, apart from base64 encoding and the white space around it."
  }
}

# These have no importer, and Read finds them by their ID alone.
rule "vault_identity_oidc_assignment | vault_identity_oidc_client | vault_identity_oidc_provider" {
  examined = true

  implied {
    attributes = ["name"]
    equals     = basename(object.id)
    guessed    = true
    reason     = "The ID ends in the name."
  }
}

rule "vault_identity_oidc_assignment" {
  id = config.namespace == null ? "identity/oidc/assignment/${config.name}" : null
}

rule "vault_identity_oidc_client" {
  id = config.namespace == null ? "identity/oidc/client/${config.name}" : null
}

rule "vault_identity_oidc_provider" {
  id = config.namespace == null ? "identity/oidc/provider/${config.name}" : null

  implied {
    attributes = ["issuer_host"]
    when       = value != null
    equals     = regex("^https?://([^/]+)/", object.issuer)[0]
    guessed    = true
    reason     = "The issuer's URL has this host."
  }

  unchecked {
    attributes = ["issuer_host"]
    reason     = "Vault reports the issuer's URL, but not whether its host was set or is the server's own."
  }

  implied {
    attributes = ["https_enabled"]
    when       = config.issuer_host != null
    equals     = startswith(object.issuer, "https://")
    guessed    = true
    reason     = "The issuer's URL has this scheme."
  }

  equivalent {
    attributes = ["https_enabled"]
    when       = config.issuer_host == null
    reason     = "It has no effect without `issuer_host`."
  }
}
