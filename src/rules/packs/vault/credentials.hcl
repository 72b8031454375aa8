# Types that stand for something Vault issued, such as a token, rather than for a setting.

rule "vault_token" {
  examined = true

  no_probe {
    reason = "Read renews the token when its lease is about to end."
  }

  directive {
    attributes = ["renew_min_lease", "renew_increment", "wrapping_ttl"]
    reason     = "Only steers how the provider receives and renews the token."
  }

  # A lease that differs may have been renewed, or cut short by a limit, so it refutes nothing.
  read {
    attributes = ["ttl"]
    confirm    = abs(duration_seconds(value) - object.lease_duration) <= 1 ? true : null
    reason     = "The token's lease is this long."
  }

  assumed {
    attributes = ["role_name", "no_default_policy", "ttl", "explicit_max_ttl", "period"]
    reason     = "It was fixed when the token was made, and the provider does not read it."
  }

  equivalent {
    attributes  = ["policies"]
    when        = setsubtract([for name in value : lower(name)], ["default"]) == setsubtract(live, [])
    overwritten = true
    reason      = "Vault stores the names of policies in lower case, and the provider leaves out `default`."
  }

  equivalent {
    attributes  = ["display_name"]
    when        = trimsuffix(replace(value, "/[^a-zA-Z0-9-]/", "-"), "-") == live
    overwritten = true
    reason      = "Vault puts a dash for each character that is neither a letter nor a digit."
  }
}

# It has no importer. Its ID is `backend=MOUNT::role=ROLE::accessor=ACCESSOR`.
rule "vault_approle_auth_backend_role_secret_id" {
  examined = true

  assumed {
    attributes = ["secret_id"]
    reason     = "Vault returns it only when it is made."
  }

  assumed {
    attributes = ["wrapping_ttl", "with_wrapped_accessor"]
    reason     = "It took effect when the secret ID was made."
  }

  unchecked {
    attributes = ["wrapping_ttl", "with_wrapped_accessor"]
    when       = false
    reason     = "It leaves no setting behind."
  }

  implied {
    attributes = ["ttl"]
    when       = coalesce(value, 0) == 0 && live != 0
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "auth/${object.backend}/role/${object.role_name}"
    }
    equals      = live == tonumber(witness.data.secret_id_ttl) ? 0 : null
    guessed     = true
    overwritten = true
    reason      = "A secret ID with no lifetime of its own inherits its role's."
  }

  implied {
    attributes = ["num_uses"]
    when       = coalesce(value, 0) == 0 && live != 0
    witness "vault_generic_secret" {
      namespace = object.namespace
      path      = "auth/${object.backend}/role/${object.role_name}"
    }
    equals      = live == tonumber(witness.data.secret_id_num_uses) ? 0 : null
    guessed     = true
    overwritten = true
    reason      = "A secret ID with no limit of its own inherits its role's."
  }
}

rule "vault_approle_auth_backend_login" {
  no_probe {
    reason = "Read may renew the token."
  }
}

rule "vault_aws_auth_backend_login" {
  no_probe {
    reason = "Every Read logs in again, which makes a token."
  }
}

rule "vault_pki_secret_backend_acme_eab" {
  no_probe {
    reason = "Every Read makes another account binding."
  }
}

rule "vault_terraform_cloud_secret_creds" {
  no_probe {
    reason = "Read makes another API token unless the state has a lease."
  }
}

# These have no importer, and their Read checks at most that the mount exists.
rule "vault_approle_auth_backend_login | vault_aws_auth_backend_login | vault_aws_auth_backend_role_tag | vault_pki_secret_backend_acme_eab | vault_pki_secret_backend_cert | vault_pki_secret_backend_config_ca | vault_pki_secret_backend_intermediate_cert_request | vault_pki_secret_backend_intermediate_set_signed | vault_pki_secret_backend_root_cert | vault_pki_secret_backend_root_sign_intermediate | vault_pki_secret_backend_sign | vault_terraform_cloud_secret_creds" {
  directive {
    attributes = ["auto_renew", "min_seconds_remaining", "revoke", "revoke_with_key"]
    reason     = "Only steers when the provider replaces the certificate, and whether it then revokes it."
  }

  unverified {
    attributes = ["*"]
    reason     = "The provider never compares this with what Vault issued."
  }
}
