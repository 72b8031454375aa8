rule "aws_ssoadmin_account_assignment" {
  id = "${config.principal_id},${config.principal_type},${config.target_id},${config.target_type},${config.permission_set_arn},${config.instance_arn}"
}

rule "aws_ssoadmin_managed_policy_attachment" {
  id = "${config.managed_policy_arn},${config.permission_set_arn},${config.instance_arn}"
}

rule "aws_ssoadmin_permission_set" {}
