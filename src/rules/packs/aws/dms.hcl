rule "aws_dms_endpoint" {
  id = join("@", concat([config.endpoint_id], compact([config.region])))

  assumed {
    attributes = [
      "password",
      "kafka_settings.sasl_password",
      "oracle_settings.asm_password",
      "oracle_settings.security_db_encryption",
      "redis_settings.auth_password",
    ]
    reason = "AWS accepts the password but never returns it."
  }

  directive {
    attributes = ["pause_replication_tasks"]
    reason     = "Only tells the provider to stop tasks while it changes the endpoint."
  }
}

rule "aws_dms_replication_config" {
  read {
    attributes = ["resource_identifier"]
    confirm    = endswith(object.arn, ":${value}") ? true : null
    reason     = "It is the last part of the ARN."
  }
  unverified {
    attributes = ["start_replication"]
    reason     = "The provider does not report whether the replication is running."
  }
}

rule "aws_dms_replication_instance" {
  id = join("@", concat([config.replication_instance_id], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "allow_major_version_upgrade"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }
}

rule "aws_dms_replication_subnet_group" {
  id = join("@", concat([config.replication_subnet_group_id], compact([config.region])))
}

rule "aws_dms_replication_task" {
  id = join("@", concat([config.replication_task_id], compact([config.region])))

  read {
    attributes = ["start_replication_task"]
    when       = value
    confirm    = contains(["running"], object.status)
    reason     = "The live status shows whether it is running."
  }

  unverified {
    attributes = ["cdc_start_time"]
    reason     = "DMS reports only a start position, and an update would move it to this time."
  }
  unchecked {
    attributes = ["cdc_start_time"]
    when       = false
    reason     = "DMS reports the start as cdc_start_position."
  }

  read {
    attributes = ["resource_identifier"]
    confirm    = endswith(object.replication_task_arn, ":${value}")
    reason     = "It is the last part of the task's ARN."
  }
}

rule "aws_dms_s3_endpoint" {
  directive {
    attributes = [
      "add_trailing_padding_character",
      "compression_type",
      "csv_no_sup_value",
      "data_format",
      "date_partition_*",
      "encryption_mode",
      "parquet_*",
      "preserve_transactions",
      "server_side_encryption_kms_key_id",
      "use_csv_no_sup_value",
    ]
    when   = object.endpoint_type == "source" && lower(config.endpoint_type) == "source"
    reason = "The provider sends it only for a target, and this endpoint is a source."
  }
}
