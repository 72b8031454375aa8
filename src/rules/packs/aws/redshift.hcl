rule "aws_redshift_cluster" {
  id = join("@", concat([config.cluster_identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_identifier"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  implied {
    attributes = ["manage_master_password"]
    equals     = try(length(object.master_password_secret_arn), 0) > 0
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  read {
    attributes = ["manage_master_password"]
    confirm    = value == (try(length(object.master_password_secret_arn), 0) > 0)
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  unverified {
    attributes = ["master_password"]
    when       = try(length(object.master_password_secret_arn), 0) > 0
    reason     = "AWS manages the live password, so it cannot be the configured one."
  }

  assumed {
    attributes = ["master_password"]
    when       = try(length(object.master_password_secret_arn), 0) == 0
    reason     = "AWS accepts the password but never returns it."
  }

  assumed {
    attributes = ["master_password_wo_version"]
    when       = try(length(object.master_password_secret_arn), 0) == 0
    reason     = "Stands for a write-only secret, and AWS gives no way to tell which version it holds."
  }

  assumed {
    attributes = ["snapshot_arn", "snapshot_cluster_identifier", "snapshot_identifier", "owner_account"]
    reason     = "Says what the cluster was first created from, which the provider never reads back."
  }
}

rule "aws_redshift_endpoint_authorization" {
  directive {
    attributes = ["force_delete"]
    reason     = "Only tells the provider to remove the grantee's endpoints when it destroys the resource; AWS does not store it."
  }
}

rule "aws_redshift_parameter_group" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_redshift_snapshot_schedule" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the schedule's cluster associations when it destroys the resource; AWS does not store it."
  }
}

rule "aws_redshift_subnet_group" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_redshiftserverless_namespace" {
  id = join("@", concat([config.namespace_name], compact([config.region])))

  implied {
    attributes = ["manage_admin_password"]
    equals     = try(length(object.admin_password_secret_arn), 0) > 0
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  read {
    attributes = ["manage_admin_password"]
    confirm    = value == (try(length(object.admin_password_secret_arn), 0) > 0)
    reason     = "AWS reports a secret for the password exactly when it manages the password."
  }

  unverified {
    attributes = ["admin_user_password"]
    when       = try(length(object.admin_password_secret_arn), 0) > 0
    reason     = "AWS manages the live password, so it cannot be the configured one."
  }

  assumed {
    attributes = ["admin_user_password"]
    when       = try(length(object.admin_password_secret_arn), 0) == 0
    reason     = "AWS accepts the password but never returns it."
  }

  assumed {
    attributes = ["admin_user_password_wo_version"]
    when       = try(length(object.admin_password_secret_arn), 0) == 0
    reason     = "Stands for a write-only secret, and AWS gives no way to tell which version it holds."
  }
}

rule "aws_redshiftserverless_workgroup" {
  id = join("@", concat([config.workgroup_name], compact([config.region])))
}
