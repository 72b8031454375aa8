# Mounts of auth methods, and their configuration.

rule "vault_auth_backend | vault_*_auth_backend" {
  # `vault auth list` shows each path with a slash at its end.
  reimport {
    attributes = ["path"]
    when       = object.id != trim(object.id, "/")
    id         = trim(object.id, "/")
    reason     = "The importer copies the path from the ID, where slashes at either end mean nothing."
  }

  # Once the state has a `tune` block, Read copies its lease times instead of reporting them. Only the
  # imported ones are live, so this compares with those.
  equivalent {
    attributes = ["tune.default_lease_ttl", "tune.max_lease_ttl"]
    when       = duration_seconds(value) == duration_seconds(live)
    reason     = "It is the same duration in other units."
  }

  # Read reports the lease time that is in force. The data source reports 0 for one that is inherited.
  read {
    attributes = ["tune.default_lease_ttl"]
    when       = duration_seconds(coalesce(value, "0")) == 0
    witness "vault_auth_backend" {
      namespace = object.namespace
      path      = object.path
    }
    confirm = witness.default_lease_ttl_seconds == 0
    reason  = "The mount sets no lease time of its own, and inherits the server's."
  }

  read {
    attributes = ["tune.max_lease_ttl"]
    when       = duration_seconds(coalesce(value, "0")) == 0
    witness "vault_auth_backend" {
      namespace = object.namespace
      path      = object.path
    }
    confirm = witness.max_lease_ttl_seconds == 0
    reason  = "The mount sets no lease time of its own, and inherits the server's."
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

  equivalent {
    attributes  = ["tune.listing_visibility"]
    when        = value == "hidden" && length(compact([live])) == 0
    overwritten = true
    reason      = "A mount is hidden when nothing is set."
  }

  equivalent {
    attributes  = ["tune.audit_non_hmac_*_keys", "tune.passthrough_request_headers", "tune.allowed_response_headers"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

rule "vault_auth_backend | vault_gcp_auth_backend" {
  examined = true

  implied {
    attributes = ["identity_token_key"]
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "sys/auth/${object.path}"
    }
    equals = lookup(jsondecode(witness.data.config), "identity_token_key", "")
    reason = "Vault reports the mount's key, which the provider does not read."
  }
}

rule "vault_auth_backend" {
  id = config.namespace == null ? coalesce(config.path, config.type) : null

  # `jwt` and `oidc` are one plugin too, but Vault's sign-in page and CLI tell them apart.
  equivalent {
    attributes  = ["type"]
    when        = contains([toset(["aws", "aws-ec2"]), toset(["cf", "pcf"])], toset([value, live]))
    overwritten = true
    reason      = "One is the former name of the other."
  }
}

rule "vault_aws_auth_backend_client" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "aws"), "/")}/config/client" : null
  examined = true

  assumed {
    attributes = ["secret_key", "secret_key_wo_version"]
    when       = length(compact([object.access_key])) > 0
    reason     = "Vault accepts it but never returns it."
  }

  equivalent {
    attributes  = ["allowed_sts_header_values"]
    when        = toset([for name in value : lower(trimspace(name))]) == toset([for name in live : lower(name)])
    overwritten = true
    reason      = "The case of a header's name means nothing."
  }
}

rule "vault_aws_auth_backend_cert" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "aws"), "/")}/config/certificate/${config.cert_name}" : null
  examined = true

  equivalent {
    attributes  = ["aws_public_cert"]
    when        = trimspace(try(base64decode(value), value)) == trimspace(base64decode("${live}${substr("===", 0, (4 - length(live) % 4) % 4)}"))
    overwritten = true
    reason      = "It is the same certificate, which the provider reports in base64 without padding."
  }
}

rule "vault_aws_auth_backend_config_identity" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "aws"), "/")}/config/identity" : null
  examined = true
}

rule "vault_aws_auth_backend_identity_whitelist" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "aws"), "/")}/config/tidy/identity-whitelist" : null
  examined = true

  equivalent {
    attributes  = ["safety_buffer"]
    when        = coalesce(value, 0) == 0 && live == 259200
    overwritten = true
    reason      = "Vault keeps a buffer of 72 hours when nothing is set."
  }
}

rule "vault_aws_auth_backend_roletag_blacklist" {
  id       = config.namespace == null ? "auth/${trim(config.backend, "/")}/config/tidy/roletag-blacklist" : null
  examined = true
}

rule "vault_aws_auth_backend_sts_role" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "aws"), "/")}/config/sts/${config.account_id}" : null
  examined = true
}

rule "vault_azure_auth_backend_config" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "azure"), "/")}/config" : null
  examined = true

  assumed {
    attributes = ["client_secret", "client_secret_wo_version"]
    when       = length(compact([object.client_id])) > 0
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_cf_auth_backend_config" {
  id       = config.namespace == null ? "auth/${config.mount}/config" : null
  examined = true
}

rule "vault_gcp_auth_backend" {
  id = config.namespace == null ? trim(coalesce(config.path, "gcp"), "/") : null

  implied {
    attributes = ["local"]
    witness "vault_auth_backend" {
      namespace = object.namespace
      path      = object.path
    }
    equals      = witness.local
    overwritten = true
    reason      = "The data source for auth methods reports it. The resource always reads it as false."
  }

  read {
    attributes = ["credentials", "credentials_wo_version"]
    confirm = alltrue([
      for name in ["private_key_id", "client_email"] :
      lookup(jsondecode(coalesce(config.credentials, try(config.credentials_wo, null))), name, "") == object[name]
    ]) ? (object.private_key_id == "" ? null : true) : false
    reason = "Vault reports the ID of the same key, for the same service account."
  }

  assumed {
    attributes = ["credentials", "credentials_wo_version"]
    when       = length(compact([object.client_email, object.private_key_id])) > 0
    reason     = "Vault accepts it but never returns it."
  }

  read {
    attributes = ["custom_endpoint"]
    confirm    = false
    reason     = "The provider reports it whenever the mount has one."
  }
}

rule "vault_github_auth_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "github"), "/") : null
  examined = true

  equivalent {
    attributes  = ["base_url"]
    when        = "${value}/" == live
    overwritten = true
    reason      = "Vault adds a slash to the end of the URL."
  }

  # Unlike that of the other auth methods, this Read does not keep the state's spelling.
  equivalent {
    attributes  = ["token_bound_cidrs"]
    when        = toset([for block in value : trimsuffix(block, strcontains(block, ":") ? "/128" : "/32")]) == live
    overwritten = true
    reason      = "An address is the same as the block that holds only that address."
  }
}

rule "vault_jwt_auth_backend" {
  id       = config.namespace == null ? coalesce(config.path, "jwt") : null
  examined = true

  implied {
    attributes = ["description"]
    witness "vault_auth_backend" {
      namespace = object.namespace
      path      = object.path
    }
    equals = witness.description
    reason = "The data source for auth methods reports the description."
  }

  assumed {
    attributes = ["oidc_client_secret", "oidc_client_secret_wo_version"]
    when       = length(compact([object.oidc_client_id])) > 0
    reason     = "Vault accepts it but never returns it."
  }

  equivalent {
    attributes  = ["jwt_validation_pubkeys", "jwt_supported_algs", "oidc_response_types"]
    when        = toset([for item in value : trimspace(item)]) == toset([for item in live : trimspace(item)])
    overwritten = true
    reason      = "The order of this list, and the white space around its items, mean nothing."
  }
}

rule "vault_kubernetes_auth_backend_config" {
  id       = config.namespace == null ? "auth/${trim(coalesce(config.backend, "kubernetes"), "/")}/config" : null
  examined = true

  read {
    attributes = ["token_reviewer_jwt", "token_reviewer_jwt_wo_version"]
    when       = length(compact([config.token_reviewer_jwt, try(config.token_reviewer_jwt_wo, null)])) > 0
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = object.id
    }
    confirm = witness.data.token_reviewer_jwt_set == "false" ? false : null
    reason  = "Vault reports whether it has a token."
  }

  assumed {
    attributes = ["token_reviewer_jwt"]
    reason     = "Vault accepts it but never returns it."
  }

  equivalent {
    attributes  = ["pem_keys"]
    when        = toset([for key in value : trimspace(key)]) == toset([for key in live : trimspace(key)])
    overwritten = true
    reason      = "The order of the keys, and the white space around them, mean nothing."
  }
}

rule "vault_ldap_auth_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "ldap"), "/") : null
  examined = true

  assumed {
    attributes = ["bindpass", "client_tls_cert", "client_tls_key"]
    reason     = "Vault accepts these credentials but never returns them."
  }

  unchecked {
    attributes = ["bindpass"]
    when       = length(compact([object.binddn])) > 0
    reason     = "The mount binds as a user, and Vault never returns that user's password."
  }

  equivalent {
    attributes  = ["max_page_size"]
    when        = value <= 0 && live <= 0
    overwritten = true
    reason      = "Vault asks for pages only if the size is above zero."
  }
}

rule "vault_ldap_auth_backend | vault_ldap_secret_backend | vault_ad_secret_backend" {
  equivalent {
    attributes  = ["url"]
    when        = lower(value) == live
    overwritten = true
    reason      = "Vault stores the URL in lower case."
  }
}

rule "vault_oci_auth_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "oci"), "/") : null
  examined = true

  directive {
    attributes = ["rotation_period", "rotation_schedule", "rotation_window", "disable_automated_rotation"]
    reason     = "The provider accepts it on this type, but never sends it to Vault."
  }
}

rule "vault_okta_auth_backend" {
  id       = config.namespace == null ? coalesce(config.path, "okta") : null
  examined = true

  assumed {
    attributes = ["api_token", "token"]
    reason     = "Vault accepts it but never returns it."
  }

  unchecked {
    attributes = ["api_token", "token"]
    when       = config.api_token == null && config.token == null && try(config.api_token_wo, null) == null
    reason     = "The mount may have an API token, which Vault never returns."
  }
}
