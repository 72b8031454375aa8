rule "aws_iam_access_key" {
  examined = true

  directive {
    attributes = ["pgp_key"]
    reason     = "Only encrypts the secret that the provider receives at creation; IAM never sees this key."
  }
}

rule "aws_iam_account_alias" {
  examined = true
  id       = config.account_alias
}

rule "aws_iam_account_password_policy" {
  examined = true
  id       = "iam-account-password-policy"
}

rule "aws_iam_group" {
  examined = true
  id       = config.name
}

rule "aws_iam_group_membership" {
  examined = true
  id       = config.name

  directive {
    attributes = ["name"]
    reason     = "Only names the resource in the state; IAM does not store it."
  }

  distinguishes {
    attributes = ["group"]
    reason     = "The ID is only the name that the block gives."
  }
}

rule "aws_iam_group_policies_exclusive" {
  id = config.group_name
}

rule "aws_iam_group_policy" {
  examined = true
  id       = "${config.group}:${config.name}"

  reimport {
    attributes = ["group"]
    when       = value != live && lower(value) == lower(live)
    id         = "${value}:${object.name}"
    reason     = "The provider copies it from the import ID, and IAM ignores the case of names."
  }
}

rule "aws_iam_group_policy_attachment" {
  examined = true
  id       = "${config.group}/${config.policy_arn}"
}

rule "aws_iam_group_policy_attachments_exclusive" {
  id = config.group_name
}

rule "aws_iam_instance_profile" {
  examined = true
  id       = config.name

  no_probe {
    reason = "Reading a profile removes its role from it if that role no longer exists."
  }

  read {
    attributes = ["role"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_iam_openid_connect_provider" {
  examined = true

  equivalent {
    attributes  = ["thumbprint_list"]
    when        = sort([for it in value : lower(it)]) == sort([for it in live : lower(it)])
    overwritten = true
    reason      = "They are the same thumbprints, in another order or case."
  }
}

rule "aws_iam_policy" {
  examined = true

  directive {
    attributes = ["delay_after_policy_creation_in_ms"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_iam_policy_attachment" {
  examined = true
  id       = config.name

  directive {
    attributes = ["name"]
    reason     = "Only names the resource in the state; IAM does not store it."
  }

  distinguishes {
    attributes = ["policy_arn"]
    reason     = "The ID is only the name that the block gives."
  }
}

rule "aws_iam_role" {
  examined = true
  id       = config.name

  directive {
    attributes = ["force_detach_policies"]
    reason     = "Only tells the provider to detach policies before it deletes the role; IAM does not store it."
  }
}

rule "aws_iam_role_policies_exclusive" {
  id = config.role_name
}

rule "aws_iam_role_policy" {
  examined = true
  id       = "${config.role}:${config.name}"

  reimport {
    attributes = ["role"]
    when       = value != live && lower(value) == lower(live)
    id         = "${value}:${object.name}"
    reason     = "The provider copies it from the import ID, and IAM ignores the case of names."
  }
}

rule "aws_iam_role_policy_attachment" {
  examined = true
  id       = "${config.role}/${config.policy_arn}"
}

rule "aws_iam_role_policy_attachments_exclusive" {
  id = config.role_name
}

rule "aws_iam_saml_provider" {
  examined = true
}

rule "aws_iam_security_token_service_preferences" {
  examined = true
}

rule "aws_iam_server_certificate" {
  examined = true
  id       = config.name

  assumed {
    attributes = ["private_key"]
    reason     = "AWS accepts the private key but never returns it."
  }
}

rule "aws_iam_service_linked_role" {
  examined = true
}

rule "aws_iam_service_specific_credential" {
  examined = true

  read {
    attributes = ["credential_age_days"]
    confirm = (
      length(compact([object.expiration_date])) == 0 ? false :
      substr(timeadd(object.create_date, "${value * 24}h"), 0, 10) == substr(object.expiration_date, 0, 10) ? true : null
    )
    reason = "The credential expires this many days after it was created."
  }

  unchecked {
    attributes = ["credential_age_days"]
    when       = length(compact([object.expiration_date])) > 0
    reason     = "The live credential expires, and the provider does not report its lifetime."
  }
}

rule "aws_iam_signing_certificate" {
  examined = true
}

rule "aws_iam_user" {
  examined = true
  id       = config.name

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the user's keys, login profile and MFA devices when it destroys the resource; AWS does not store it."
  }
}

rule "aws_iam_user_group_membership" {
  examined = true
  id       = join("/", concat([config.user], sort(config.groups)))

  read {
    attributes = ["groups"]
    confirm    = length(setsubtract(live == null ? [] : live, value)) == 0
    reason     = "The provider reports membership only of the groups that it is asked about."
  }
}

rule "aws_iam_user_login_profile" {
  examined = true
  id       = config.user

  directive {
    attributes = ["pgp_key"]
    reason     = "Only encrypts the secret that the provider receives at creation; IAM never sees this key."
  }

  assumed {
    attributes = ["password_length"]
    reason     = "IAM never returns the password, so its length cannot be checked."
  }

  assumed {
    attributes = ["password_reset_required"]
    reason     = "IAM clears this once the user picks a password, and the provider never reads it back."
  }
}

rule "aws_iam_user_policies_exclusive" {
  id = config.user_name
}

rule "aws_iam_user_policy" {
  examined = true
  id       = "${config.user}:${config.name}"

  reimport {
    attributes = ["user"]
    when       = value != live && lower(value) == lower(live)
    id         = "${value}:${object.name}"
    reason     = "The provider copies it from the import ID, and IAM ignores the case of names."
  }
}

rule "aws_iam_user_policy_attachment" {
  examined = true
  id       = "${config.user}/${config.policy_arn}"
}

rule "aws_iam_user_policy_attachments_exclusive" {
  id = config.user_name
}

rule "aws_iam_user_ssh_key" {
  examined = true

  reimport {
    attributes = ["encoding"]
    when       = value != live
    id         = "${object.username}:${object.ssh_public_key_id}:${value}"
    reason     = "The provider copies it from the import ID, and IAM returns the key in either encoding."
  }
}

rule "aws_iam_group_policy_attachment | aws_iam_role_policy_attachment | aws_iam_user_policy_attachment | aws_iam_user_group_membership" {
  equivalent {
    attributes = ["group", "role", "user"]
    when       = lower(value) == lower(live)
    reason     = "The provider copies it from the import ID, and IAM ignores the case of names."
  }
}

rule "aws_iam_virtual_mfa_device" {
  examined = true
}
