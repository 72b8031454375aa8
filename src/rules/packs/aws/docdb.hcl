rule "aws_docdb_cluster" {
  id = join("@", concat([config.cluster_identifier], compact([config.region])))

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

  assumed {
    attributes = ["snapshot_identifier", "restore_to_point_in_time"]
    reason     = "Says what the cluster was first created from, which the provider never reads back."
  }
}

rule "aws_docdb_cluster_instance" {
  id = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "certificate_rotation_restart"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }
}

rule "aws_docdb_cluster_parameter_group" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["parameter"]
    confirm    = true
    reason     = "The provider lists a parameter that is at its default only when asked for it, and then reports the live value."
  }
}

rule "aws_docdb_subnet_group" {
  id = join("@", concat([config.name], compact([config.region])))
}
