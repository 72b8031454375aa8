# hashicorp/vault: what holds on many types.
#
# An import ID cannot name a namespace (the provider takes that from TERRAFORM_VAULT_NAMESPACE_IMPORT),
# so a block that sets `namespace` gets no derived ID.
#
# The data source `vault_generic_secret` reads any path. It is the witness for what Vault reports and
# the provider leaves out, and is never given a path that issues anything when it is read.

rule "vault_*" {
  distinguishes {
    attributes = ["namespace"]
    reason     = "A path is unique only in its namespace, which the ID leaves out."
  }

  unverified {
    attributes = ["namespace"]
    reason     = "The importer takes the namespace only from TERRAFORM_VAULT_NAMESPACE_IMPORT."
  }

  unchecked {
    attributes = ["namespace"]
    when       = false
    reason     = "It says where to look, and is no setting of the object."
  }

  directive {
    attributes = ["disable_remount"]
    reason     = "Only decides whether a new path moves the mount or replaces it; Vault does not store it."
  }

  # The note on a write-only secret is that on its counter, which this provider lets a block leave out.
  unchecked {
    attributes = ["*_wo_version"]
    when       = anytrue([for name, secret in config : secret != null && try(config["${name}_version"] == null, false) if endswith(name, "_wo")])
    reason     = "The block has a write-only value without a counter, and nothing compares it with the live one."
  }

  equivalent {
    attributes  = ["backend", "mount"]
    when        = trim(value, "/") == trim(live, "/")
    overwritten = true
    reason      = "Slashes at either end of a mount's path mean nothing."
  }

  equivalent {
    attributes  = ["certificate", "ca_cert", "kubernetes_ca_cert", "jwks_ca_pem", "oidc_discovery_ca_pem", "ocsp_ca_certificates", "idp_cert"]
    when        = trimspace(value) == trimspace(live)
    overwritten = true
    reason      = "The certificates differ only in the white space around them."
  }
}

# The provider has these as text, and Vault reports them in seconds or as they were last written.
rule "vault_azure_secret_backend_role | vault_gcp_auth_backend_role | vault_gcp_secret_impersonated_account | vault_mongodbatlas_secret_role | vault_pki_secret_backend_role | vault_ssh_secret_backend_role" {
  equivalent {
    attributes  = ["ttl", "max_ttl", "explicit_max_ttl", "not_before_duration", "max_jwt_exp"]
    when        = duration_seconds(coalesce(value, "0")) == duration_seconds(coalesce(live, "0"))
    overwritten = true
    reason      = "It is the same duration in other units."
  }
}

# No read or plan opens a file, so several roots can share the provider's process.
rule "vault_*" {
  uses_folder = false
}

rule "vault_identity_entity" {
  managed_by {
    attributes = ["policies"]
    types      = ["vault_identity_entity_policies"]
    through    = "entity_id"
    when       = contains(other.policies, value)
    reason     = "An entity's policies can be a resource of their own."
  }
}

rule "vault_identity_group" {
  managed_by {
    attributes = ["policies"]
    types      = ["vault_identity_group_policies"]
    through    = "group_id"
    when       = contains(other.policies, value)
    reason     = "A group's policies can be a resource of their own."
  }
  managed_by {
    attributes = ["member_entity_ids"]
    types      = ["vault_identity_group_member_entity_ids"]
    through    = "group_id"
    when       = contains(other.member_entity_ids, value)
    reason     = "A group's members can be a resource of their own."
  }
  managed_by {
    attributes = ["member_group_ids"]
    types      = ["vault_identity_group_member_group_ids"]
    through    = "group_id"
    when       = contains(other.member_group_ids, value)
    reason     = "A group's subgroups can be a resource of their own."
  }
}
