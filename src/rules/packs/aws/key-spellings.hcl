# Compute, storage and database services accept a KMS key by its ID or an alias, and report its ARN.

rule "aws_ebs_volume | aws_ebs_snapshot_* | aws_efs_file_system | aws_elasticache_* | aws_db_instance | aws_db_snapshot_copy | aws_rds_cluster* | aws_docdb_cluster | aws_redshift_* | aws_redshiftserverless_namespace" {
  equivalent {
    attributes  = ["kms_key_id"]
    overwritten = true
    when        = endswith(live, ":key/${value}")
    reason      = "The ID names the key that AWS reports by its ARN."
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

rule "aws_db_instance | aws_rds_cluster | aws_rds_cluster_instance" {
  equivalent {
    attributes  = ["performance_insights_kms_key_id"]
    overwritten = true
    when        = endswith(live, ":key/${value}")
    reason      = "The ID names the key that AWS reports by its ARN."
  }

  implied {
    attributes  = ["performance_insights_kms_key_id"]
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

rule "aws_memorydb_* | aws_neptune_cluster" {
  equivalent {
    attributes  = ["kms_key_arn"]
    overwritten = true
    when        = endswith(live, ":key/${value}")
    reason      = "The ID names the key that AWS reports by its ARN."
  }

  implied {
    attributes  = ["kms_key_arn"]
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

rule "aws_instance" {
  equivalent {
    attributes  = ["root_block_device.kms_key_id"]
    overwritten = true
    when        = endswith(live, ":key/${value}")
    reason      = "The ID names the key that AWS reports by its ARN."
  }

  implied {
    attributes  = ["root_block_device.kms_key_id"]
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

rule "aws_ecr_repository | aws_ecr_repository_creation_template" {
  equivalent {
    attributes  = ["encryption_configuration.kms_key"]
    overwritten = true
    when        = endswith(live, ":key/${value}")
    reason      = "The ID names the key that AWS reports by its ARN."
  }

  implied {
    attributes  = ["encryption_configuration.kms_key"]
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

rule "aws_eks_cluster" {
  equivalent {
    attributes  = ["encryption_config.provider.key_arn"]
    overwritten = true
    when        = endswith(live, ":key/${value}")
    reason      = "The ID names the key that AWS reports by its ARN."
  }

  implied {
    attributes  = ["encryption_config.provider.key_arn"]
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

rule "aws_ebs_default_kms_key" {
  equivalent {
    attributes  = ["key_arn"]
    overwritten = true
    when        = endswith(live, ":key/${value}")
    reason      = "The ID names the key that AWS reports by its ARN."
  }

  implied {
    attributes  = ["key_arn"]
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
