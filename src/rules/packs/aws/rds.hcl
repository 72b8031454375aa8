rule "aws_db_cluster_snapshot" {
  id = join("@", concat([config.db_cluster_snapshot_identifier], compact([config.region])))
}

rule "aws_db_event_subscription" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_db_instance" {
  id = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "allow_major_version_upgrade", "blue_green_update", "upgrade_storage_config"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_identifier", "delete_automated_backups"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  implied {
    attributes = ["manage_master_user_password"]
    equals     = length(object.master_user_secret) > 0
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  read {
    attributes = ["manage_master_user_password"]
    confirm    = value == (length(object.master_user_secret) > 0)
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  unverified {
    attributes = ["password"]
    when       = length(object.master_user_secret) > 0
    reason     = "AWS manages the live password, so it cannot be the configured one."
  }

  assumed {
    attributes = ["password"]
    when       = length(object.master_user_secret) == 0
    reason     = "AWS accepts the password but never returns it."
  }

  assumed {
    attributes = ["password_wo_version"]
    when       = length(object.master_user_secret) == 0
    reason     = "Stands for a write-only secret, and AWS gives no way to tell which version it holds."
  }

  read {
    attributes = ["master_user_secret_kms_key_id"]
    when       = !strcontains(value, "alias/")
    confirm    = basename(value) == basename(object.master_user_secret[0].kms_key_id)
    reason     = "The managed secret reports the key that encrypts it."
  }

  equivalent {
    attributes = ["engine_version"]
    when       = startswith(live, "${value}.")
    reason     = "The running version is a release of the configured one."
  }

  equivalent {
    attributes = ["replicate_source_db"]
    when       = endswith(value, ":db:${live}")
    reason     = "The ARN names the source instance that RDS reports by its identifier."
  }

  assumed {
    attributes = ["snapshot_identifier", "restore_to_point_in_time", "s3_import"]
    reason     = "Says what the database was first created from, which the provider never reads back."
  }
}

rule "aws_db_instance_automated_backups_replication" {
  directive {
    attributes = ["pre_signed_url"]
    reason     = "Only authorises the request that starts the replication."
  }
}

rule "aws_db_option_group" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the group in place on destroy; AWS does not store it."
  }

  read {
    attributes = ["option"]
    when       = !strcontains(jsonencode(live), "****")
    confirm    = true
    reason     = "The provider reports an option's port, version and default settings only when asked for them."
  }
}

rule "aws_db_parameter_group" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the group in place on destroy; AWS does not store it."
  }

  read {
    attributes = ["parameter"]
    confirm    = true
    reason     = "The provider lists a parameter that is at its default only when asked for it, and then reports the live value."
  }
}

rule "aws_db_proxy" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_db_proxy_default_target_group" {
  id = join("@", concat([config.db_proxy_name], compact([config.region])))
}

rule "aws_db_proxy_target" {}

rule "aws_db_snapshot" {
  id = join("@", concat([config.db_snapshot_identifier], compact([config.region])))
}

rule "aws_db_subnet_group" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_rds_cluster" {
  id = join("@", concat([config.cluster_identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "allow_major_version_upgrade", "db_instance_parameter_group_name"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_identifier", "delete_automated_backups"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  implied {
    attributes = ["manage_master_user_password"]
    equals     = length(object.master_user_secret) > 0
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  read {
    attributes = ["manage_master_user_password"]
    confirm    = value == (length(object.master_user_secret) > 0)
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  unverified {
    attributes = ["master_password"]
    when       = length(object.master_user_secret) > 0
    reason     = "AWS manages the live password, so it cannot be the configured one."
  }

  assumed {
    attributes = ["master_password"]
    when       = length(object.master_user_secret) == 0
    reason     = "AWS accepts the password but never returns it."
  }

  assumed {
    attributes = ["master_password_wo_version"]
    when       = length(object.master_user_secret) == 0
    reason     = "Stands for a write-only secret, and AWS gives no way to tell which version it holds."
  }

  read {
    attributes = ["master_user_secret_kms_key_id"]
    when       = !strcontains(value, "alias/")
    confirm    = basename(value) == basename(object.master_user_secret[0].kms_key_id)
    reason     = "The managed secret reports the key that encrypts it."
  }

  equivalent {
    attributes = ["engine_version"]
    when       = startswith(live, "${value}.")
    reason     = "The running version is a release of the configured one."
  }

  directive {
    attributes = ["source_region"]
    reason     = "Only used to sign the request that creates a replica in another region."
  }

  assumed {
    attributes = ["enable_global_write_forwarding", "enable_local_write_forwarding"]
    reason     = "RDS stores whether writes are forwarded, but the provider never reads it back."
  }

  assumed {
    attributes = ["snapshot_identifier", "restore_to_point_in_time", "s3_import"]
    reason     = "Says what the cluster was first created from, which the provider never reads back."
  }
}

rule "aws_rds_cluster_activity_stream" {
  unverified {
    attributes = ["engine_native_audit_fields_included"]
    reason     = "AWS stores this flag, but the provider never reads it back."
  }
}

rule "aws_rds_cluster_endpoint" {
  id = join("@", concat([config.cluster_endpoint_identifier], compact([config.region])))
}

rule "aws_rds_cluster_instance" {
  id = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  equivalent {
    attributes = ["engine_version"]
    when       = startswith(live, "${value}.")
    reason     = "The running version is a release of the configured one."
  }

  directive {
    attributes = ["force_destroy"]
    reason     = "Only lets the provider promote a replica cluster in order to delete its last instance."
  }
}

rule "aws_rds_cluster_parameter_group" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["parameter"]
    confirm    = true
    reason     = "The provider lists a parameter that is at its default only when asked for it, and then reports the live value."
  }
}

rule "aws_rds_global_cluster" {
  id = join("@", concat([config.global_cluster_identifier], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the member clusters from the global cluster when it destroys the resource; AWS does not store it."
  }

  read {
    attributes = ["source_db_cluster_identifier"]
    confirm    = contains(object.global_cluster_members[*].db_cluster_arn, value) ? true : null
    reason     = "The source cluster is a member of the global cluster."
  }
}
