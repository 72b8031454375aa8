rule "aws_organizations_account" {
  directive {
    attributes = ["close_on_deletion"]
    reason     = "Only decides whether destroy closes the account or just removes it from the organization."
  }

  assumed {
    attributes = ["create_govcloud", "iam_user_access_to_billing", "role_name"]
    reason     = "Took effect once, when the account was created; Organizations does not report it."
  }
}

rule "aws_organizations_organization" {
  directive {
    attributes = ["return_organization_only"]
    reason     = "Only limits how much the provider reads."
  }
}

rule "aws_organizations_organizational_unit" {}

rule "aws_organizations_policy" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the policy in place on destroy; AWS does not store it."
  }
}

rule "aws_organizations_policy_attachment" {
  id = "${config.target_id}:${config.policy_id}"

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the attachment in place on destroy; AWS does not store it."
  }
}
