rule "aws_efs_access_point" {
  examined = true
}

rule "aws_efs_backup_policy" {
  examined = true
  id       = join("@", concat([config.file_system_id], compact([config.region])))
}

rule "aws_efs_file_system" {
  examined = true

  equivalent {
    attributes  = ["lifecycle_policy"]
    overwritten = true
    when = (
      toset(flatten([for policy in value : [for name, after in policy : "${name} ${after}" if after != null && after != ""]]))
      == toset(flatten([for policy in live : [for name, after in policy : "${name} ${after}" if after != null && after != ""]]))
    )
    reason = "The file system has these transitions; only their order differs."
  }
}

rule "aws_efs_file_system_policy" {
  examined = true
  id       = join("@", concat([config.file_system_id], compact([config.region])))

  directive {
    attributes = ["bypass_policy_lockout_safety_check"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_efs_mount_target" {
  examined = true
}

rule "aws_efs_replication_configuration" {
  examined = true
  id       = join("@", concat([config.source_file_system_id], compact([config.region])))

  read {
    attributes = ["destination.availability_zone_name"]
    witness "aws_efs_file_system" {
      region         = object.destination[0].region
      file_system_id = object.destination[0].file_system_id
    }
    confirm = value == witness.availability_zone_name
    reason  = "The destination file system reports its zone."
  }

  read {
    attributes = ["destination.kms_key_id"]
    when       = !strcontains(value, "alias/")
    witness "aws_efs_file_system" {
      region         = object.destination[0].region
      file_system_id = object.destination[0].file_system_id
    }
    confirm = basename(value) == basename(witness.kms_key_id)
    reason  = "The destination file system reports its key."
  }
}
