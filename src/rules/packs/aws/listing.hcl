# How the types that have no list call are listed: through a data source, or through their parents.

rule "aws_autoscaling_group" {
  list {
    witness "aws_autoscaling_groups" {}
    ids    = [for id in witness.names : join("@", compact([id, try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "aws_db_instance" {
  list {
    witness "aws_db_instances" {}
    ids    = [for id in witness.instance_identifiers : join("@", compact([id, try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
  skip {
    when   = startswith(object.engine, "aurora") || contains(["docdb", "neptune"], object.engine)
    reason = "They are instances of a cluster."
  }
}

rule "aws_rds_cluster" {
  list {
    witness "aws_rds_clusters" {}
    ids    = [for id in witness.cluster_identifiers : join("@", compact([id, try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
  skip {
    when   = contains(["docdb", "neptune"], object.engine)
    reason = "They belong to another service."
  }
}

rule "aws_rds_cluster_instance" {
  list {
    parent = "aws_rds_cluster"
    ids    = [for id in object.cluster_members : join("@", compact([id, try(config.region, "")]))]
    reason = "A cluster names its instances."
  }
}

rule "aws_db_parameter_group" {
  list {
    parent  = "aws_db_instance"
    ids     = [for id in compact([object.parameter_group_name]) : join("@", compact([id, try(config.region, "")])) if !startswith(id, "default.")]
    partial = true
    reason  = "Only those that are in use can be listed."
  }
}

rule "aws_db_option_group" {
  list {
    parent  = "aws_db_instance"
    ids     = [for id in compact([object.option_group_name]) : join("@", compact([id, try(config.region, "")])) if !startswith(id, "default:")]
    partial = true
    reason  = "Only those that are in use can be listed."
  }
}

rule "aws_rds_cluster_parameter_group" {
  list {
    parent  = "aws_rds_cluster"
    ids     = [for id in compact([object.db_cluster_parameter_group_name]) : join("@", compact([id, try(config.region, "")])) if !startswith(id, "default.")]
    partial = true
    reason  = "Only those that are in use can be listed."
  }
}

rule "aws_key_pair" {
  list {
    parent  = "aws_instance"
    ids     = [for id in compact([object.key_name]) : join("@", compact([id, try(config.region, "")]))]
    partial = true
    reason  = "Only those that an instance uses can be listed."
  }
}

rule "aws_ecs_cluster" {
  list {
    witness "aws_ecs_clusters" {}
    ids    = [for id in witness.cluster_arns : join("@", compact([basename(id), try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "aws_ecs_service" {
  list {
    parent    = "aws_ecs_cluster"
    arguments = { cluster = object.name }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_eks_node_group" {
  list {
    witness "aws_eks_node_groups" {
      cluster_name = object.name
    }
    parent = "aws_eks_cluster"
    ids    = [for id in witness.names : join("@", compact(["${object.name}:${id}", try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "aws_iam_instance_profile" {
  list {
    witness "aws_iam_instance_profiles" {
      role_name = object.name
    }
    parent  = "aws_iam_role"
    ids     = witness.names
    partial = true
    reason  = "Only those that have a role can be listed."
  }
}

rule "aws_iam_group" {
  list {
    parent  = "aws_iam_group_policy_attachment"
    ids     = object.group
    partial = true
    reason  = "Only those that have a policy attached can be listed."
  }
}

rule "aws_iam_user_group_membership" {
  list {
    witness "aws_iam_group" {
      group_name = object.name
    }
    parent = "aws_iam_group"
    ids    = [for user in witness.users : "${user.user_name}/${object.name}"]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "aws_lb_target_group_attachment" {
  list {
    parent    = "aws_lb_target_group"
    arguments = { target_group_arn = object.arn }
    reason    = "AWS lists these for one parent at a time."
  }
}

rule "aws_network_acl" {
  list {
    witness "aws_network_acls" {
      filter {
        name   = "default"
        values = ["false"]
      }
    }
    ids    = [for id in witness.ids : join("@", compact([id, try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "aws_vpc_peering_connection" {
  list {
    witness "aws_vpc_peering_connections" {
      filter {
        name   = "status-code"
        values = ["active", "pending-acceptance"]
      }
    }
    ids    = [for id in witness.ids : join("@", compact([id, try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "aws_vpn_gateway" {
  list {
    witness "aws_vpn_gateway" {
      attached_vpc_id = object.id
    }
    parent  = "aws_vpc"
    ids     = join("@", compact([witness.id, try(config.region, "")]))
    absent  = "no matching"
    partial = true
    reason  = "Only those that are attached to a VPC can be listed."
  }
}

rule "aws_cloudwatch_event_bus" {
  list {
    witness "aws_cloudwatch_event_buses" {}
    ids    = [for id in setsubtract(witness.event_buses[*].name, ["default"]) : join("@", compact([id, try(config.region, "")]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "aws_s3_bucket_cors_configuration | aws_s3_bucket_notification | aws_s3_bucket_website_configuration | aws_s3_bucket_replication_configuration" {
  list {
    parent = "aws_s3_bucket"
    ids    = join("@", compact([object.bucket, try(config.region, "")]))
    reason = "It has its bucket's name for an ID."
  }
}

rule "aws_s3_bucket_acl | aws_s3_bucket_lifecycle_configuration | aws_s3_bucket_logging | aws_s3_bucket_ownership_controls | aws_s3_bucket_policy | aws_s3_bucket_public_access_block | aws_s3_bucket_server_side_encryption_configuration | aws_s3_bucket_versioning" {
  list {
    parent = "aws_s3_bucket"
    ids    = join("@", compact([object.bucket, try(config.region, "")]))
    reason = "The list call also gives those of the buckets in other regions."
  }
}

rule "aws_s3_bucket_notification" {
  skip {
    when   = !object.eventbridge && length(concat(object.lambda_function[*].id, object.queue[*].id, object.topic[*].id)) == 0
    reason = "They notify nobody."
  }
}

rule "aws_ecr_lifecycle_policy" {
  list {
    parent = "aws_ecr_repository"
    ids    = join("@", compact([object.name, try(config.region, "")]))
    reason = "It has its repository's name for an ID."
  }
}

rule "aws_acm_certificate" {
  list {
    witness "aws_resourcegroupstaggingapi_resources" {
      resource_type_filters = ["acm:certificate"]
    }
    ids     = [for id in witness.resource_tag_mapping_list[*].resource_arn : join("@", compact([id, try(config.region, "")]))]
    partial = true
    reason  = "Only those that have a tag can be listed."
  }
}

rule "aws_sfn_state_machine" {
  list {
    witness "aws_resourcegroupstaggingapi_resources" {
      resource_type_filters = ["states:stateMachine"]
    }
    ids     = [for id in witness.resource_tag_mapping_list[*].resource_arn : join("@", compact([id, try(config.region, "")]))]
    partial = true
    reason  = "Only those that have a tag can be listed."
  }
}

rule "aws_efs_file_system" {
  list {
    witness "aws_resourcegroupstaggingapi_resources" {
      resource_type_filters = ["elasticfilesystem:file-system"]
    }
    ids     = [for id in witness.resource_tag_mapping_list[*].resource_arn : join("@", compact([basename(id), try(config.region, "")]))]
    partial = true
    reason  = "Only those that have a tag can be listed."
  }
}

rule "aws_kinesis_stream" {
  list {
    witness "aws_resourcegroupstaggingapi_resources" {
      resource_type_filters = ["kinesis:stream"]
    }
    ids     = [for id in witness.resource_tag_mapping_list[*].resource_arn : join("@", compact([basename(id), try(config.region, "")]))]
    partial = true
    reason  = "Only those that have a tag can be listed."
  }
}

rule "aws_elasticache_replication_group" {
  list {
    witness "aws_resourcegroupstaggingapi_resources" {
      resource_type_filters = ["elasticache:replicationgroup"]
    }
    ids     = [for id in witness.resource_tag_mapping_list[*].resource_arn : join("@", compact([split(":", id)[6], try(config.region, "")]))]
    partial = true
    reason  = "Only those that have a tag can be listed."
  }
}
