rule "aws_db_cluster_snapshot" {
  examined = true
  id       = join("@", concat([config.db_cluster_snapshot_identifier], compact([config.region])))
}

rule "aws_db_event_subscription" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_db_instance" {
  examined = true
  id       = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "allow_major_version_upgrade", "blue_green_update", "upgrade_storage_config"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_identifier", "delete_automated_backups"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  read {
    attributes = ["password", "password_wo_version"]
    when       = length(object.master_user_secret) > 0
    confirm    = false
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

  equivalent {
    attributes = ["replicate_source_db"]
    when       = value == "${regex("^.*:db:", object.arn)}${live}"
    reason     = "The ARN names the source instance that RDS reports by its identifier."
  }

  assumed {
    attributes = ["snapshot_identifier", "restore_to_point_in_time", "s3_import"]
    reason     = "Says what the database was first created from, which the provider never reads back."
  }

  unchecked {
    attributes = ["password"]
    when       = length(object.master_user_secret) == 0 && config.password_wo == null && config.replicate_source_db == null
    reason     = "AWS never returns the password, and the block gives none."
  }

  unchecked {
    attributes = ["snapshot_identifier", "restore_to_point_in_time", "s3_import"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  equivalent {
    attributes  = ["db_name"]
    overwritten = true
    when        = strcontains(object.engine, "oracle") && upper(value) == live
    reason      = "RDS reports the name of an Oracle database in capitals."
  }
}

rule "aws_db_instance_automated_backups_replication" {
  examined = true

  directive {
    attributes = ["pre_signed_url"]
    reason     = "Only authorises the request that starts the replication."
  }
}

rule "aws_db_instance_role_association" {
  examined = true
  id       = join("@", concat(["${config.db_instance_identifier},${config.role_arn}"], compact([config.region])))
}

rule "aws_db_option_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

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
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the group in place on destroy; AWS does not store it."
  }
}

rule "aws_db_proxy" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_db_proxy_default_target_group" {
  examined = true
  id       = join("@", concat([config.db_proxy_name], compact([config.region])))
}

rule "aws_db_proxy_endpoint" {
  examined = true
  id       = join("@", concat(["${config.db_proxy_name}/${config.db_proxy_endpoint_name}"], compact([config.region])))
}

rule "aws_db_proxy_target" {
  examined = true
  id = join("@", concat(
    [join("/", [
      config.db_proxy_name, config.target_group_name,
      config.db_instance_identifier == null ? "TRACKED_CLUSTER" : "RDS_INSTANCE",
      coalesce(config.db_instance_identifier, config.db_cluster_identifier),
    ])],
    compact([config.region]),
  ))
}

rule "aws_db_snapshot" {
  examined = true
  id       = join("@", concat([config.db_snapshot_identifier], compact([config.region])))
}

rule "aws_db_snapshot_copy" {
  examined = true
  id       = join("@", concat([config.target_db_snapshot_identifier], compact([config.region])))

  directive {
    attributes = ["destination_region", "presigned_url"]
    reason     = "Only used to sign the request that copies the snapshot from another region."
  }

  directive {
    attributes = ["copy_tags"]
    reason     = "Only decided which tags the copy started with, and those are read."
  }

  unverified {
    attributes = ["target_custom_availability_zone"]
    reason     = "AWS stores the zone, but the provider never reads it back."
  }

  unchecked {
    attributes = ["target_custom_availability_zone"]
    when       = false
    reason     = "Only RDS on VMware has custom zones."
  }

  equivalent {
    attributes  = ["source_db_snapshot_identifier"]
    overwritten = true
    when        = live == "${regex("^.*?:snapshot:", object.db_snapshot_arn)}${value}"
    reason      = "The identifier names the snapshot that RDS reports by its ARN."
  }
}

rule "aws_db_subnet_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_rds_cluster" {
  examined = true
  id       = join("@", concat([config.cluster_identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "allow_major_version_upgrade", "db_instance_parameter_group_name"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_identifier", "delete_automated_backups"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  read {
    attributes = ["master_password", "master_password_wo_version"]
    when       = length(object.master_user_secret) > 0
    confirm    = false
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

  directive {
    attributes = ["source_region"]
    reason     = "Only used to sign the request that creates a replica in another region."
  }

  assumed {
    attributes = ["snapshot_identifier", "restore_to_point_in_time", "s3_import"]
    reason     = "Says what the cluster was first created from, which the provider never reads back."
  }

  unchecked {
    attributes = ["master_password"]
    when       = length(object.master_user_secret) == 0 && config.master_password_wo == null && config.master_username != null
    reason     = "AWS never returns the password, and the block gives none."
  }

  unchecked {
    attributes = ["snapshot_identifier", "restore_to_point_in_time", "s3_import"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  unverified {
    attributes = ["enable_global_write_forwarding", "enable_local_write_forwarding"]
    when       = value == true
    reason     = "RDS stores whether writes are forwarded, but the provider never reads it back."
  }

  unchecked {
    attributes  = ["enable_global_write_forwarding"]
    even_if_set = true
    when        = config.enable_global_write_forwarding != true && length(object.global_cluster_identifier) > 0
    reason      = "RDS stores whether writes are forwarded, but the provider never reads it back."
  }

  unchecked {
    attributes  = ["enable_local_write_forwarding"]
    even_if_set = true
    when        = config.enable_local_write_forwarding != true && startswith(object.engine, "aurora")
    reason      = "RDS stores whether writes are forwarded, but the provider never reads it back."
  }

  equivalent {
    attributes  = ["availability_zones"]
    overwritten = true
    when        = length(value) > 0 && length(live) == 3 && length(setsubtract(value, live)) == 0
    reason      = "A cluster always spans three zones, and AWS adds to a list that has fewer."
  }
}

rule "aws_db_instance | aws_rds_cluster" {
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

  read {
    attributes = ["master_user_secret_kms_key_id"]
    when       = !strcontains(value, "alias/")
    confirm    = basename(value) == basename(object.master_user_secret[0].kms_key_id)
    reason     = "The managed secret reports the key that encrypts it."
  }

  read {
    attributes = ["master_user_secret_kms_key_id"]
    when       = strcontains(value, "alias/") && length(object.master_user_secret) > 0
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    confirm = witness.id == basename(object.master_user_secret[0].kms_key_id)
    reason  = "The managed secret reports the key that this alias stands for."
  }
}

rule "aws_rds_cluster_activity_stream" {
  examined = true
  id       = join("@", concat([config.resource_arn], compact([config.region])))

  unverified {
    attributes = ["engine_native_audit_fields_included"]
    reason     = "AWS stores this flag, but the provider never reads it back."
  }
}

rule "aws_rds_cluster_endpoint" {
  examined = true
  id       = join("@", concat([config.cluster_endpoint_identifier], compact([config.region])))
}

rule "aws_rds_cluster_instance" {
  examined = true
  id       = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["force_destroy"]
    reason     = "Only lets the provider promote a replica cluster in order to delete its last instance."
  }
}

rule "aws_db_instance | aws_rds_cluster | aws_rds_cluster_instance" {
  equivalent {
    attributes = ["engine_version"]
    when       = startswith(live, "${value}.")
    reason     = "The running version is a release of the configured one."
  }
}

rule "aws_rds_cluster_parameter_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_db_parameter_group | aws_rds_cluster_parameter_group" {
  equivalent {
    attributes  = ["parameter"]
    overwritten = true
    when        = { for it in value : lower(it.name) => it.value } == { for it in live : lower(it.name) => it.value }
    reason      = "Every parameter has the configured value. The apply method only says when a change takes effect."
  }

  read {
    attributes = ["parameter"]
    confirm    = true
    reason     = "The provider lists a parameter that is at its default only when asked for it, and then reports the live value."
  }
}

rule "aws_rds_cluster_role_association" {
  examined = true
  id       = join("@", concat(["${config.db_cluster_identifier},${config.role_arn}"], compact([config.region])))
}

rule "aws_rds_custom_db_engine_version" {
  examined = true
  id       = join("@", concat(["${config.engine}:${config.engine_version}"], compact([config.region])))

  assumed {
    attributes = ["filename", "manifest", "manifest_hash", "source_image_id"]
    reason     = "Says what the version was built from, which the provider never reads back."
  }

  unchecked {
    attributes = ["filename", "manifest", "manifest_hash", "source_image_id"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }
}

rule "aws_rds_global_cluster" {
  examined = true
  id       = join("@", concat([config.global_cluster_identifier], compact([config.region])))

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

rule "aws_rds_reserved_instance" {
  examined = true
}
