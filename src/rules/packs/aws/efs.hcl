rule "aws_efs_access_point" {}

rule "aws_efs_backup_policy" {
  id = join("@", concat([config.file_system_id], compact([config.region])))
}

rule "aws_efs_file_system" {}

rule "aws_efs_file_system_policy" {
  id = join("@", concat([config.file_system_id], compact([config.region])))

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_efs_mount_target" {}
