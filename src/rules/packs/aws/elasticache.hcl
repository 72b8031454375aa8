rule "aws_elasticache_cluster" {
  id = join("@", concat([config.cluster_id], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["final_snapshot_identifier"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  equivalent {
    attributes = ["engine_version"]
    when       = endswith(value, ".x") && startswith(live, trimsuffix(value, "x"))
    reason     = "The running version is a release of the configured major version."
  }

  assumed {
    attributes = ["snapshot_arns", "snapshot_name"]
    reason     = "Says what the cluster's data was first created from, which the provider never reads back."
  }

  read {
    attributes = ["preferred_availability_zones"]
    confirm    = sort(value) == sort(object.cache_nodes[*].availability_zone)
    reason     = "Each node reports its zone."
  }
}

rule "aws_elasticache_parameter_group" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_elasticache_replication_group" {
  id = join("@", concat([config.replication_group_id], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "auth_token_update_strategy"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["final_snapshot_identifier"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  equivalent {
    attributes = ["engine_version"]
    when       = endswith(value, ".x") && startswith(live, trimsuffix(value, "x"))
    reason     = "The running version is a release of the configured major version."
  }

  assumed {
    attributes = ["snapshot_arns", "snapshot_name"]
    reason     = "Says what the group's data was first created from, which the provider never reads back."
  }

  assumed {
    attributes = ["auth_token"]
    reason     = "ElastiCache reports that a token is required, but never the token."
  }

  read {
    attributes = ["notification_topic_arn"]
    witness "aws_elasticache_cluster" {
      region     = object.region
      cluster_id = sort(object.member_clusters)[0]
    }
    confirm = value == witness.notification_topic_arn
    reason  = "The group's first member cluster reports the topic."
  }

  assumed {
    attributes = ["preferred_cache_cluster_azs"]
    reason     = "Places the members at creation, and the provider never reads it back."
  }
}

rule "aws_elasticache_subnet_group" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_elasticache_user" {
  id = join("@", concat([config.user_id], compact([config.region])))

  read {
    attributes = ["no_password_required"]
    when       = value
    confirm    = startswith(object.authentication_mode[0].type, "no-password")
    reason     = "The live authentication mode shows it."
  }

  unverified {
    attributes = ["passwords", "authentication_mode.passwords"]
    when       = length(value) != try(object.authentication_mode[0].password_count, 0)
    reason     = "The live user has a different number of passwords."
  }

  assumed {
    attributes = ["passwords", "authentication_mode.passwords"]
    reason     = "AWS accepts passwords but never returns it."
  }

  assumed {
    attributes = ["passwords_wo_version"]
    when       = try(object.authentication_mode[0].password_count, 0) > 0
    reason     = "Stands for a write-only secret, and AWS gives no way to tell which version it holds."
  }
}

rule "aws_elasticache_user_group" {
  id = join("@", concat([config.user_group_id], compact([config.region])))
}
