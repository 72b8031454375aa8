rule "aws_redshift_authentication_profile" {
  examined = true
  id       = join("@", concat([config.authentication_profile_name], compact([config.region])))
}

rule "aws_redshift_cluster" {
  examined = true
  id       = join("@", concat([config.cluster_identifier], compact([config.region])))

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

  read {
    attributes = ["master_password", "master_password_wo_version"]
    when       = try(length(object.master_password_secret_arn), 0) > 0
    confirm    = false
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

  unchecked {
    attributes = ["master_password"]
    when       = try(length(object.master_password_secret_arn), 0) == 0 && config.master_password_wo == null
    reason     = "AWS never returns the password, and the block gives none."
  }

  unchecked {
    attributes = ["snapshot_arn", "snapshot_cluster_identifier", "snapshot_identifier", "owner_account"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  read {
    attributes = ["elastic_ip"]
    witness "aws_redshift_cluster" {
      region             = object.region
      cluster_identifier = object.cluster_identifier
    }
    confirm = value == witness.elastic_ip
    reason  = "The cluster's data source reports its Elastic IP."
  }

  unchecked {
    attributes = ["elastic_ip"]
    when       = object.publicly_accessible
    reason     = "A public cluster may have an Elastic IP, which the provider never reads back."
  }
}

rule "aws_redshift_cluster_iam_roles" {
  examined = true
  id       = join("@", concat([config.cluster_identifier], compact([config.region])))
}

rule "aws_redshift_cluster_snapshot" {
  examined = true
  id       = join("@", concat([config.snapshot_identifier], compact([config.region])))
}

rule "aws_redshift_data_share_authorization" {
  id = join("@", concat(["${config.data_share_arn},${config.consumer_identifier}"], compact([config.region])))

  unverified {
    attributes = ["allow_writes"]
    reason     = "Redshift stores whether the share allows writes, but the provider never reads it back."
  }
}

rule "aws_redshift_data_share_consumer_association" {
  unverified {
    attributes = ["allow_writes"]
    reason     = "Redshift stores whether the share allows writes, but the provider never reads it back."
  }
}

rule "aws_redshift_endpoint_access" {
  examined = true
  id       = join("@", concat([config.endpoint_name], compact([config.region])))
}

rule "aws_redshift_endpoint_authorization" {
  examined = true
  id       = join("@", concat(["${config.account}:${config.cluster_identifier}"], compact([config.region])))

  directive {
    attributes = ["force_delete"]
    reason     = "Only tells the provider to remove the grantee's endpoints when it destroys the resource; AWS does not store it."
  }
}

rule "aws_redshift_event_subscription" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_redshift_hsm_client_certificate" {
  examined = true
  id       = join("@", concat([config.hsm_client_certificate_identifier], compact([config.region])))
}

rule "aws_redshift_hsm_configuration" {
  examined = true
  id       = join("@", concat([config.hsm_configuration_identifier], compact([config.region])))

  assumed {
    attributes = ["hsm_partition_password", "hsm_server_public_certificate"]
    reason     = "It is fixed at creation, and Redshift never returns it."
  }
}

rule "aws_redshift_logging" {
  id = join("@", concat([config.cluster_identifier], compact([config.region])))

  read {
    attributes = ["log_destination_type"]
    confirm    = (value == "s3") == (try(length(object.bucket_name), 0) > 0)
    reason     = "Only logging to S3 has a bucket."
  }
}

rule "aws_redshift_parameter_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_redshift_partner" {
  examined = true
  id = join("@", concat(
    ["${config.account_id}:${config.cluster_identifier}:${config.database_name}:${config.partner_name}"],
    compact([config.region]),
  ))

  implied {
    attributes = ["account_id"]
    equals     = split(":", object.id)[0]
    reason     = "The provider finds the partner by its ID, of which this is a part."
  }

  implied {
    attributes = ["cluster_identifier"]
    equals     = split(":", object.id)[1]
    reason     = "The provider finds the partner by its ID, of which this is a part."
  }
}

rule "aws_redshift_resource_policy" {
  examined = true
  id       = join("@", concat([config.resource_arn], compact([config.region])))
}

rule "aws_redshift_scheduled_action" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_redshift_snapshot_copy" {
  id = join("@", concat([config.cluster_identifier], compact([config.region])))
}

rule "aws_redshift_snapshot_copy_grant" {
  examined = true
  id       = join("@", concat([config.snapshot_copy_grant_name], compact([config.region])))
}

rule "aws_redshift_snapshot_schedule" {
  examined = true
  id       = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to remove the schedule's cluster associations when it destroys the resource; AWS does not store it."
  }
}

rule "aws_redshift_snapshot_schedule_association" {
  examined = true
  id       = join("@", concat(["${config.cluster_identifier}/${config.schedule_identifier}"], compact([config.region])))
}

rule "aws_redshift_subnet_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_redshift_usage_limit" {
  examined = true
}

rule "aws_redshiftserverless_custom_domain_association" {
  id = join("@", concat(["${config.workgroup_name},${config.custom_domain_name}"], compact([config.region])))
}

rule "aws_redshiftserverless_endpoint_access" {
  examined = true
  id       = join("@", concat([config.endpoint_name], compact([config.region])))

  assumed {
    attributes = ["owner_account"]
    reason     = "It is fixed at creation, and Redshift does not return it."
  }

  unchecked {
    attributes = ["owner_account"]
    when       = false
    reason     = "It only helps to find the workgroup, which is read."
  }
}

rule "aws_redshiftserverless_namespace" {
  examined = true
  id       = join("@", concat([config.namespace_name], compact([config.region])))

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

  read {
    attributes = ["admin_user_password", "admin_user_password_wo_version"]
    when       = try(length(object.admin_password_secret_arn), 0) > 0
    confirm    = false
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

  unchecked {
    attributes = ["admin_user_password"]
    when       = try(length(object.admin_password_secret_arn), 0) == 0 && config.admin_user_password_wo == null && config.admin_username != null
    reason     = "AWS never returns the password, and the block gives none."
  }
}

rule "aws_redshiftserverless_resource_policy" {
  examined = true
  id       = join("@", concat([config.resource_arn], compact([config.region])))
}

rule "aws_redshiftserverless_snapshot" {
  examined = true
  id       = join("@", concat([config.snapshot_name], compact([config.region])))
}

rule "aws_redshiftserverless_usage_limit" {
  examined = true
}

rule "aws_redshiftserverless_workgroup" {
  examined = true
  id       = join("@", concat([config.workgroup_name], compact([config.region])))
}
