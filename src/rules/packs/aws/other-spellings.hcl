# Other spellings in the analytics, machine-learning, messaging, migration and developer services.

rule "aws_appconfig_configuration_profile | aws_appconfig_deployment" {
  equivalent {
    attributes  = ["kms_key_identifier"]
    overwritten = true
    when        = endswith(live, ":key/${value}") || endswith(value, ":key/${live}")
    reason      = "The ID and the ARN name the same key."
  }
  implied {
    attributes  = ["kms_key_identifier"]
    guessed     = true
    overwritten = true
    when        = strcontains(value, "alias/") && strcontains(live, ":key/")
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    equals = witness.arn == live ? value : null
    reason = "The alias stands for the key that AWS reports."
  }
}

rule "aws_cloudtrail_event_data_store | aws_docdbelastic_cluster | aws_imagebuilder_component | aws_imagebuilder_container_recipe | aws_imagebuilder_workflow | aws_kinesis_video_stream | aws_location_geofence_collection | aws_location_tracker | aws_m2_application | aws_m2_environment | aws_sagemaker_domain | aws_sagemaker_notebook_instance" {
  equivalent {
    attributes  = ["kms_key_id"]
    overwritten = true
    when        = endswith(live, ":key/${value}") || endswith(value, ":key/${live}")
    reason      = "The ID and the ARN name the same key."
  }
  implied {
    attributes  = ["kms_key_id"]
    guessed     = true
    overwritten = true
    when        = strcontains(value, "alias/") && strcontains(live, ":key/")
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    equals = witness.arn == live ? value : null
    reason = "The alias stands for the key that AWS reports."
  }
}

rule "aws_elasticsearch_domain | aws_opensearch_domain" {
  equivalent {
    attributes  = ["encrypt_at_rest.kms_key_id"]
    overwritten = true
    when        = endswith(live, ":key/${value}") || endswith(value, ":key/${live}")
    reason      = "The ID and the ARN name the same key."
  }
  implied {
    attributes  = ["encrypt_at_rest.kms_key_id"]
    guessed     = true
    overwritten = true
    when        = strcontains(value, "alias/") && strcontains(live, ":key/")
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    equals = witness.arn == live ? value : null
    reason = "The alias stands for the key that AWS reports."
  }
}

rule "aws_codebuild_project" {
  equivalent {
    attributes  = ["encryption_key"]
    overwritten = true
    when        = endswith(live, ":key/${value}") || endswith(value, ":key/${live}")
    reason      = "The ID and the ARN name the same key."
  }
  implied {
    attributes  = ["encryption_key"]
    guessed     = true
    overwritten = true
    when        = strcontains(value, "alias/") && strcontains(live, ":key/")
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    equals = witness.arn == live ? value : null
    reason = "The alias stands for the key that AWS reports."
  }
}

rule "aws_emr_cluster" {
  equivalent {
    attributes  = ["log_encryption_kms_key_id"]
    overwritten = true
    when        = endswith(live, ":key/${value}") || endswith(value, ":key/${live}")
    reason      = "The ID and the ARN name the same key."
  }
  implied {
    attributes  = ["log_encryption_kms_key_id"]
    guessed     = true
    overwritten = true
    when        = strcontains(value, "alias/") && strcontains(live, ":key/")
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    equals = witness.arn == live ? value : null
    reason = "The alias stands for the key that AWS reports."
  }
}

rule "aws_kendra_index" {
  equivalent {
    attributes  = ["server_side_encryption_configuration.kms_key_id"]
    overwritten = true
    when        = endswith(live, ":key/${value}") || endswith(value, ":key/${live}")
    reason      = "The ID and the ARN name the same key."
  }
  implied {
    attributes  = ["server_side_encryption_configuration.kms_key_id"]
    guessed     = true
    overwritten = true
    when        = strcontains(value, "alias/") && strcontains(live, ":key/")
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    equals = witness.arn == live ? value : null
    reason = "The alias stands for the key that AWS reports."
  }
}

rule "aws_workspaces_workspace" {
  equivalent {
    attributes  = ["volume_encryption_key"]
    overwritten = true
    when        = endswith(live, ":key/${value}") || endswith(value, ":key/${live}")
    reason      = "The ID and the ARN name the same key."
  }
  implied {
    attributes  = ["volume_encryption_key"]
    guessed     = true
    overwritten = true
    when        = strcontains(value, "alias/") && strcontains(live, ":key/")
    witness "aws_kms_key" {
      region = object.region
      key_id = value
    }
    equals = witness.arn == live ? value : null
    reason = "The alias stands for the key that AWS reports."
  }
}

rule "aws_codebuild_project" {
  equivalent {
    attributes  = ["encryption_key"]
    overwritten = true
    when        = startswith(value, "alias/") && live == "${replace(regex("^(?:[^:]*:){5}", object.arn), ":codebuild:", ":kms:")}${value}"
    reason      = "CodeBuild reports the alias by its ARN."
  }
}

rule "aws_cloudtrail" {
  equivalent {
    attributes  = ["sns_topic_name"]
    overwritten = true
    when        = value == "${replace(regex("^(?:[^:]*:){5}", object.arn), ":cloudtrail:", ":sns:")}${live}"
    reason      = "The ARN names the topic of this account and region that CloudTrail reports by name."
  }
}

rule "aws_emr_cluster" {
  equivalent {
    attributes  = ["service_role", "autoscaling_role", "ec2_attributes.instance_profile"]
    overwritten = true
    when = anytrue([
      for pair in [[value, live], [live, value]] :
      can(regex("^arn:[^:]+:iam::${split(":", object.arn)[4]}:(role|instance-profile)/", pair[0])) && endswith(pair[0], "/${pair[1]}")
    ])
    reason = "The name and the ARN stand for the same IAM object of this account."
  }
}

rule "aws_batch_compute_environment" {
  equivalent {
    attributes  = ["compute_resources.instance_role"]
    overwritten = true
    when = anytrue([
      for pair in [[value, live], [live, value]] :
      can(regex("^arn:[^:]+:iam::${split(":", object.arn)[4]}:(role|instance-profile)/", pair[0])) && endswith(pair[0], "/${pair[1]}")
    ])
    reason = "The name and the ARN stand for the same IAM object of this account."
  }
}

rule "aws_glue_job" {
  equivalent {
    attributes  = ["role_arn"]
    overwritten = true
    when = anytrue([
      for pair in [[value, live], [live, value]] :
      can(regex("^arn:[^:]+:iam::${split(":", object.arn)[4]}:(role|instance-profile)/", pair[0])) && endswith(pair[0], "/${pair[1]}")
    ])
    reason = "The name and the ARN stand for the same IAM object of this account."
  }
}

rule "aws_emr_cluster" {
  equivalent {
    attributes  = ["applications"]
    overwritten = true
    when        = toset([for name in value : lower(name)]) == toset([for name in live : lower(name)])
    reason      = "EMR ignores the case of an application's name."
  }
}

rule "aws_mq_broker" {
  equivalent {
    attributes = [
      "engine_type",
      "deployment_mode",
      "storage_type",
      "authentication_strategy",
      "maintenance_window_start_time.day_of_week",
    ]
    overwritten = true
    when        = lower(value) == lower(live)
    reason      = "Amazon MQ ignores case here."
  }
}

rule "aws_mq_configuration" {
  equivalent {
    attributes  = ["engine_type", "authentication_strategy"]
    overwritten = true
    when        = lower(value) == lower(live)
    reason      = "Amazon MQ ignores case here."
  }
}

rule "aws_dms_endpoint" {
  equivalent {
    attributes  = ["endpoint_id"]
    overwritten = true
    when        = lower(value) == live
    reason      = "DMS stores the name in lower case."
  }
}

rule "aws_dms_replication_instance | aws_dms_replication_subnet_group" {
  equivalent {
    attributes  = ["replication_subnet_group_id"]
    overwritten = true
    when        = lower(value) == live
    reason      = "DMS stores the name in lower case."
  }
}

rule "aws_dms_replication_instance" {
  equivalent {
    attributes  = ["replication_instance_id"]
    overwritten = true
    when        = lower(value) == live
    reason      = "DMS stores the name in lower case."
  }
}

rule "aws_dms_replication_task" {
  equivalent {
    attributes  = ["replication_task_id"]
    overwritten = true
    when        = lower(value) == live
    reason      = "DMS stores the name in lower case."
  }
}

rule "aws_dax_cluster" {
  equivalent {
    attributes  = ["subnet_group_name"]
    overwritten = true
    when        = lower(value) == live
    reason      = "DAX stores the name in lower case."
  }
}

rule "aws_dms_replication_instance | aws_docdbelastic_cluster | aws_lightsail_database | aws_m2_environment" {
  equivalent {
    attributes  = ["preferred_maintenance_window"]
    overwritten = true
    when        = lower(value) == lower(live)
    reason      = "The days are the same, apart from case."
  }
}

rule "aws_mwaa_environment" {
  equivalent {
    attributes  = ["weekly_maintenance_window_start"]
    overwritten = true
    when        = lower(value) == lower(live)
    reason      = "The day is the same, apart from case."
  }
}

rule "aws_ssoadmin_permission_set" {
  equivalent {
    attributes  = ["session_duration"]
    overwritten = true
    when        = duration_seconds(lower(regex("^PT(.+)$", value)[0])) == duration_seconds(lower(regex("^PT(.+)$", live)[0]))
    reason      = "It is the same duration in other units."
  }
}
