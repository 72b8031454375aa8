rule "aws_elasticache_cluster" {
  examined = true
  id       = join("@", concat([config.cluster_id], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["final_snapshot_identifier"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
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

  unchecked {
    attributes = ["snapshot_arns", "snapshot_name"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  assumed {
    attributes = ["outpost_mode"]
    when       = length(object.preferred_outpost_arn) > 0
    reason     = "It is fixed at creation, and the provider never reads it back."
  }

  read {
    attributes = ["notification_topic_arn"]
    when       = try(length(live), 0) == 0
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_elasticache_global_replication_group" {
  examined = true

  directive {
    attributes = ["parameter_group_name"]
    reason     = "Sent only with a later upgrade to another major version."
  }
}

rule "aws_elasticache_parameter_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_elasticache_replication_group" {
  examined = true
  id       = join("@", concat([config.replication_group_id], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["final_snapshot_identifier"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["snapshot_arns", "snapshot_name"]
    reason     = "Says what the group's data was first created from, which the provider never reads back."
  }

  assumed {
    attributes = ["auth_token"]
    reason     = "ElastiCache reports that a token is required, but never the token."
  }

  assumed {
    attributes = ["preferred_cache_cluster_azs"]
    reason     = "Places the members at creation, and the provider never reads it back."
  }

  unchecked {
    attributes = ["snapshot_arns", "snapshot_name"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  implied {
    attributes = ["notification_topic_arn"]
    when       = length(object.member_clusters) > 0
    witness "aws_elasticache_cluster" {
      region     = object.region
      cluster_id = sort(object.member_clusters)[0]
    }
    equals = witness.notification_topic_arn
    reason = "The group's first member cluster reports the topic."
  }

  read {
    attributes = ["notification_topic_arn"]
    when       = length(object.member_clusters) > 0
    confirm    = false
    reason     = "The group's first member cluster reports no topic."
  }

  read {
    attributes = ["auth_token_update_strategy"]
    when       = value == "DELETE"
    witness "aws_elasticache_replication_group" {
      region               = object.region
      replication_group_id = object.id
    }
    confirm = !witness.auth_token_enabled
    reason  = "The group's data source reports whether a token is still required."
  }

  assumed {
    attributes = ["auth_token_update_strategy"]
    when       = value != "DELETE"
    reason     = "Says whether an earlier token is still accepted, and ElastiCache reports no token."
  }

  unchecked {
    attributes = ["auth_token"]
    when       = object.transit_encryption_enabled && length(object.user_group_ids) == 0
    reason     = "A group that encrypts its traffic may require a token, which ElastiCache never returns."
  }

  unchecked {
    attributes = ["auth_token_update_strategy"]
    when       = false
    reason     = "It counts only together with a token."
  }

  unchecked {
    attributes = ["preferred_cache_cluster_azs"]
    when       = false
    reason     = "AWS chooses the zones when the block names none."
  }
}

rule "aws_elasticache_cluster | aws_elasticache_global_replication_group | aws_elasticache_replication_group" {
  equivalent {
    attributes = ["engine_version"]
    when       = endswith(value, ".x") && startswith(live, trimsuffix(value, "x"))
    reason     = "The running version is a release of the configured major version."
  }
}

rule "aws_elasticache_serverless_cache" {
  id = join("@", concat([config.name], compact([config.region])))

  assumed {
    attributes = ["snapshot_arns_to_restore"]
    reason     = "Says what the cache's data was first created from, which the provider never reads back."
  }

  unchecked {
    attributes = ["snapshot_arns_to_restore"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }
}

rule "aws_elasticache_subnet_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_elasticache_user" {
  examined = true
  id       = join("@", concat([config.user_id], compact([config.region])))

  read {
    attributes = ["no_password_required"]
    when       = value
    confirm    = startswith(object.authentication_mode[0].type, "no-password")
    reason     = "The live authentication mode shows it."
  }

  read {
    attributes = ["passwords", "authentication_mode.passwords"]
    when       = length(value) != try(object.authentication_mode[0].password_count, 0)
    confirm    = false
    reason     = "The live user has a different number of passwords."
  }

  assumed {
    attributes = ["passwords", "authentication_mode.passwords"]
    when       = length(value) == try(object.authentication_mode[0].password_count, 0)
    reason     = "AWS accepts passwords but never returns them."
  }

  read {
    attributes = ["passwords_wo_version"]
    when       = try(object.authentication_mode[0].password_count, 0) != 1
    confirm    = false
    reason     = "The write-only argument holds one password, and the live user has none or two."
  }

  assumed {
    attributes = ["passwords_wo_version"]
    when       = try(object.authentication_mode[0].password_count, 0) == 1
    reason     = "Stands for a write-only secret, and AWS gives no way to tell which version it holds."
  }

  implied {
    attributes = ["no_password_required"]
    when       = length(config.authentication_mode) == 0
    equals     = startswith(object.authentication_mode[0].type, "no-password")
    reason     = "The live authentication mode shows it."
  }

  equivalent {
    attributes  = ["authentication_mode.type"]
    overwritten = true
    when        = value == "no-password-required" && live == "no-password"
    reason      = "ElastiCache reports this mode under a shorter name than it accepts."
  }

  unchecked {
    attributes = ["passwords"]
    when       = try(object.authentication_mode[0].password_count, 0) > 0 && config.passwords_wo == null && try(length(config.authentication_mode[0].passwords), 0) == 0
    reason     = "The live user has a password, and the block gives none."
  }

  unchecked {
    attributes = ["authentication_mode.passwords"]
    when       = false
    reason     = "The note on passwords covers it."
  }
}

rule "aws_elasticache_user_group" {
  examined = true
  id       = join("@", concat([config.user_group_id], compact([config.region])))
}

rule "aws_elasticache_user_group_association" {
  examined = true
  id       = join("@", concat(["${config.user_group_id},${config.user_id}"], compact([config.region])))
}
