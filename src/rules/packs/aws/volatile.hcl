# Computed clocks, counters and sizes. The time of the last edit is not here: it tells of drift.

rule "aws_db_instance | aws_ami* | aws_glue_partition | aws_timestreamquery_scheduled_query" {
  volatile {
    attributes = ["latest_restorable_time", "last_launched_time", "last_accessed_time", "next_invocation_time"]
    reason     = "It moves with the clock, or with ordinary use."
  }
}

rule "aws_lambda_event_source_mapping" {
  volatile {
    attributes = ["last_processing_result"]
    reason     = "It moves with the clock, or with ordinary use."
  }
}

rule "aws_autoscaling_group | aws_backup_vault | aws_efs_file_system | aws_emr_instance_group" {
  volatile {
    attributes = ["warm_pool_size", "recovery_points", "size_in_bytes", "running_instance_count"]
    reason     = "It measures use, and changes without any setting having changed."
  }
}

rule "aws_cloudfrontkeyvaluestore_* | aws_codeartifact_domain | aws_detective_member | aws_ssm_activation" {
  volatile {
    attributes = ["total_size_in_bytes", "asset_size_bytes", "volume_usage_in_bytes", "registration_count"]
    reason     = "It measures use, and changes without any setting having changed."
  }
}

rule "aws_iam_policy | aws_cognito_user_pool | aws_efs_file_system | aws_lb_target_group" {
  volatile {
    attributes = ["attachment_count", "estimated_number_of_users", "number_of_mount_targets", "load_balancer_arns"]
    reason     = "It tells who uses the object, and changes without any of its own settings having changed."
  }
}

rule "aws_acm_certificate" {
  volatile {
    attributes = ["not_after", "not_before", "status"]
    when       = config.status == "PENDING_VALIDATION" && object.status == "ISSUED"
    reason     = "ACM issues a certificate by itself, some time after it was requested."
  }
}
