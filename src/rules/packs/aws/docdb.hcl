rule "aws_docdb_cluster" {
  examined = true
  id       = join("@", concat([config.cluster_identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "allow_major_version_upgrade"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_identifier"]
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

  assumed {
    attributes = ["snapshot_identifier", "restore_to_point_in_time"]
    reason     = "Says what the cluster was first created from, which the provider never reads back."
  }

  unchecked {
    attributes = ["master_password"]
    when       = length(object.master_user_secret) == 0 && config.master_password_wo == null && config.master_username != null
    reason     = "AWS never returns the password, and the block gives none."
  }

  unchecked {
    attributes = ["snapshot_identifier", "restore_to_point_in_time"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  equivalent {
    attributes  = ["availability_zones"]
    overwritten = true
    when        = length(value) > 0 && length(live) == 3 && length(setsubtract(value, live)) == 0
    reason      = "A cluster always spans three zones, and AWS adds to a list that has fewer."
  }

  equivalent {
    attributes  = ["engine_version"]
    overwritten = true
    when        = live == "${value}.0"
    reason      = "DocumentDB reports its version in three parts."
  }
}

rule "aws_docdb_cluster_instance" {
  examined = true
  id       = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "certificate_rotation_restart"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  unverified {
    attributes = ["enable_performance_insights", "performance_insights_kms_key_id"]
    reason     = "AWS stores it, but the provider never reads it back."
  }

  unchecked {
    attributes = ["performance_insights_kms_key_id"]
    when       = false
    reason     = "The provider accepts any live value when the block leaves it out."
  }
}

rule "aws_docdb_cluster_parameter_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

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

rule "aws_docdb_cluster_snapshot" {
  examined = true
  id       = join("@", concat([config.db_cluster_snapshot_identifier], compact([config.region])))
}

rule "aws_docdb_event_subscription" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_docdb_global_cluster" {
  examined = true
  id       = join("@", concat([config.global_cluster_identifier], compact([config.region])))

  equivalent {
    attributes  = ["engine_version"]
    overwritten = true
    when        = live == "${value}.0"
    reason      = "DocumentDB reports its version in three parts."
  }

  read {
    attributes = ["source_db_cluster_identifier"]
    confirm    = contains(object.global_cluster_members[*].db_cluster_arn, value) ? true : null
    reason     = "The source cluster is a member of the global cluster."
  }
}

rule "aws_docdb_subnet_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}
