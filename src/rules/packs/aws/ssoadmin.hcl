rule "aws_ssoadmin_account_assignment" {
  id = join("@", concat(
    ["${config.principal_id},${config.principal_type},${config.target_id},${config.target_type},${config.permission_set_arn},${config.instance_arn}"],
    compact([config.region]),
  ))
}

rule "aws_ssoadmin_application" {
  directive {
    attributes = ["client_token"]
    reason     = "Only makes the request to create it idempotent."
  }
}

rule "aws_ssoadmin_managed_policy_attachment" {
  id = join("@", concat(
    ["${config.managed_policy_arn},${config.permission_set_arn},${config.instance_arn}"],
    compact([config.region]),
  ))
}

rule "aws_ssoadmin_permission_set" {}

rule "aws_ssoadmin_trusted_token_issuer" {
  directive {
    attributes = ["client_token"]
    reason     = "Only makes the request to create it idempotent."
  }
}
