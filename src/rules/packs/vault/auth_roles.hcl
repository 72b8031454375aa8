# The roles, users and groups of auth methods.

rule "vault_*_auth_backend_role | vault_ldap_auth_backend | vault_okta_auth_backend" {
  equivalent {
    attributes = ["token_bound_cidrs"]
    when       = toset([for block in value : strcontains(block, "/") ? block : "${block}/${strcontains(block, ":") ? 128 : 32}"]) == live
    reason     = "An address is the same as the block that holds only that address."
  }
}

# Vault lists these names in lower case, and finds them in any case. Read copies them from the ID.
rule "vault_alicloud_auth_backend_role | vault_approle_auth_backend_role | vault_aws_auth_backend_role | vault_azure_auth_backend_role | vault_gcp_auth_backend_role | vault_jwt_auth_backend_role | vault_kubernetes_auth_backend_role | vault_oci_auth_backend_role | vault_github_team | vault_github_user | vault_okta_auth_backend_group" {
  reimport {
    attributes = ["role", "role_name", "name", "team", "user", "group_name"]
    when       = value != live && lower(value) == lower(live) && endswith(object.id, "/${live}")
    id         = "${trimsuffix(object.id, live)}${value}"
    reason     = "Vault ignores the case of this name, which the importer copies from the ID."
  }
}

rule "vault_alicloud_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "alicloud"), "/")}/role/${config.role}" : null
  examined = true
}

rule "vault_approle_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "approle"), "/")}/role/${config.role_name}" : null
  examined = true

  equivalent {
    attributes  = ["token_type"]
    when        = value == "default-${live}"
    overwritten = true
    reason      = "A role has no default to defer to, so Vault drops `default-` from the type."
  }
}

rule "vault_aws_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "aws"), "/")}/role/${config.role}" : null
  examined = true
}

rule "vault_azure_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "azure"), "/")}/role/${config.role}" : null
  examined = true

  equivalent {
    attributes  = ["bound_*"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

# It has no importer, and Read finds it by its ID alone.
rule "vault_cert_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "cert"), "/")}/certs/${config.name}" : null
  examined = true

  implied {
    attributes = ["backend"]
    equals     = regex("^auth/(.+)/certs/[^/]+$", object.id)[0]
    guessed    = true
    reason     = "The ID names the mount."
  }

  implied {
    attributes = ["name"]
    equals     = lower(basename(object.id)) == lower(value) ? value : basename(object.id)
    guessed    = true
    reason     = "The ID names the role, in any case."
  }

  implied {
    attributes = ["allowed_common_names"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = object.id
    }
    equals = contains(["null", "[]"], witness.data.allowed_common_names) ? [] : jsondecode(witness.data.allowed_common_names)
    reason = "Vault reports the names, which the provider does not read."
  }
}

rule "vault_cf_auth_backend_role" {
  id       = config.namespace == null ? "auth/${config.mount}/roles/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["disable_ip_matching"]
    when        = value == false && live == null
    overwritten = true
    reason      = "Read gives null for false."
  }
}

rule "vault_gcp_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "gcp"), "/")}/role/${config.role}" : null
  examined = true

  implied {
    attributes = ["allow_gce_inference"]
    when       = value != null && object.type == "iam"
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = object.id
    }
    equals = witness.data.allow_gce_inference == "true"
    reason = "Vault reports it, and the provider does not read it."
  }
}

rule "vault_github_team" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "github"), "/")}/map/teams/${config.team}" : null
  examined = true
}

rule "vault_github_user" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "github"), "/")}/map/users/${config.user}" : null
  examined = true
}

rule "vault_github_team | vault_github_user" {
  equivalent {
    attributes  = ["policies"]
    when        = toset(compact(flatten([value]))) == toset(compact([for name in live : trimspace(name)]))
    overwritten = true
    reason      = "The order of the policies means nothing."
  }
}

rule "vault_jwt_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "jwt"), "/")}/role/${config.role_name}" : null
  examined = true

  # Read joins a claim's values with commas, so it reports a list and one value with commas alike.
  implied {
    attributes = ["disable_bound_claims_parsing"]
    when       = strcontains(join("", values(object.bound_claims)), ",")
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = object.id
    }
    equals = strcontains(join("", flatten(values(jsondecode(witness.data.bound_claims)))), ",")
    reason = "Vault reports whether a claim is a list, or one value with commas."
  }

  equivalent {
    attributes = ["disable_bound_claims_parsing"]
    when       = !strcontains(join("", values(merge(object.bound_claims, {}))), ",")
    reason     = "No claim has a comma, so there is nothing to split."
  }

  equivalent {
    attributes = ["bound_claims"]
    when = config.disable_bound_claims_parsing != true && (
      { for claim, text in value : claim => toset([for item in split(",", text) : trimspace(item)]) } ==
      { for claim, text in live : claim => toset(split(",", text)) }
    )
    overwritten = true
    reason      = "The order of a claim's values, and the white space around them, mean nothing."
  }

  read {
    attributes = ["bound_claims", "claim_mappings", "allowed_redirect_uris"]
    confirm    = false
    reason     = "The provider reports it whenever the role has it."
  }
}

rule "vault_kubernetes_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "kubernetes"), "/")}/role/${config.role_name}" : null
  examined = true
}

rule "vault_ldap_auth_backend_group" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "ldap"), "/")}/groups/${config.groupname}" : null
  examined = true
}

rule "vault_ldap_auth_backend_user" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "ldap"), "/")}/users/${config.username}" : null
  examined = true
}

rule "vault_ldap_auth_backend_group | vault_ldap_auth_backend_user" {
  implied {
    attributes = ["groupname", "username", "groups"]
    when       = value != live && toset([for name in flatten([value]) : lower(name)]) == toset([for name in flatten([live]) : lower(name)])
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "auth/${object.backend}/config"
    }
    equals      = witness.data.case_sensitive_names == "false" ? value : null
    guessed     = true
    overwritten = true
    reason      = "The mount ignores the case of the names of users and groups."
  }
}

rule "vault_oci_auth_backend_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "oci"), "/")}/role/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["ocid_list"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

rule "vault_okta_auth_backend_group" {
  id       = config.namespace == null ? "${config.path}/${config.group_name}" : null
  examined = true
}

# It has no importer, and Read finds it by `path` and `username`.
rule "vault_okta_auth_backend_user" {
  id       = config.namespace == null ? "${config.path}/${config.username}" : null
  examined = true
}

rule "vault_token_auth_backend_role" {
  id       = config.namespace == null ? "auth/token/roles/${config.role_name}" : null
  examined = true
}

rule "vault_ldap_auth_backend_group | vault_ldap_auth_backend_user | vault_okta_auth_backend_group | vault_token_auth_backend_role" {
  equivalent {
    attributes  = ["policies", "allowed_policies", "allowed_policies_glob", "disallowed_policies", "disallowed_policies_glob"]
    when        = toset([for name in value : lower(trimspace(name))]) == live
    overwritten = true
    reason      = "Vault stores the names of policies in lower case."
  }
}
