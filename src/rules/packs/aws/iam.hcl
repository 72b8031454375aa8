rule "aws_iam_access_key" {
  directive {
    attributes = ["pgp_key"]
    reason     = "Only encrypts the secret that the provider receives at creation; IAM never sees this key."
  }
}

rule "aws_iam_account_alias" {
  id = config.account_alias
}

rule "aws_iam_account_password_policy" {
  id = "iam-account-password-policy"
}

rule "aws_iam_group" {
  id = config.name
}

rule "aws_iam_group_policy" {
  id = "${config.group}:${config.name}"
}

rule "aws_iam_group_policy_attachment" {
  id = "${config.group}/${config.policy_arn}"
}

rule "aws_iam_instance_profile" {
  id = config.name
}

rule "aws_iam_openid_connect_provider" {}

rule "aws_iam_policy" {
  directive {
    attributes = ["delay_after_policy_creation_in_ms"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_iam_role" {
  id = config.name

  directive {
    attributes = ["force_detach_policies"]
    reason     = "Only tells the provider to detach policies before it deletes the role; IAM does not store it."
  }
}

rule "aws_iam_role_policy" {
  id = "${config.role}:${config.name}"
}

rule "aws_iam_role_policy_attachment" {
  id = "${config.role}/${config.policy_arn}"
}

rule "aws_iam_saml_provider" {}

rule "aws_iam_server_certificate" {
  id = config.name

  assumed {
    attributes = ["private_key"]
    reason     = "AWS accepts the private key but never returns it."
  }
}

rule "aws_iam_service_linked_role" {}

rule "aws_iam_user" {
  id = config.name

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the user's keys, login profile and MFA devices when it destroys the resource; AWS does not store it."
  }
}

rule "aws_iam_user_group_membership" {
  id = join("/", concat([config.user], sort(config.groups)))

  read {
    attributes = ["groups"]
    confirm    = length(setsubtract(live == null ? [] : live, value)) == 0
    reason     = "The provider reports membership only of the groups that it is asked about."
  }
}

rule "aws_iam_user_login_profile" {
  id = config.user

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

rule "aws_iam_user_policy" {
  id = "${config.user}:${config.name}"
}

rule "aws_iam_user_policy_attachment" {
  id = "${config.user}/${config.policy_arn}"
}

rule "aws_iam_user_ssh_key" {}
