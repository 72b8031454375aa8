# What `drift` needs to know: which types use the working folder, and which write to another's attributes.

rule "aws_*" {
  uses_folder = false
}

rule "aws_s3_bucket" {
  managed_by {
    attributes = ["acceleration_status"]
    types      = ["aws_s3_bucket_accelerate_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["acl", "grant"]
    types      = ["aws_s3_bucket_acl"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["cors_rule"]
    types      = ["aws_s3_bucket_cors_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["lifecycle_rule"]
    types      = ["aws_s3_bucket_lifecycle_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["logging"]
    types      = ["aws_s3_bucket_logging"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["object_lock_*"]
    types      = ["aws_s3_bucket_object_lock_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["policy"]
    types      = ["aws_s3_bucket_policy"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["replication_configuration"]
    types      = ["aws_s3_bucket_replication_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["request_payer"]
    types      = ["aws_s3_bucket_request_payment_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["server_side_encryption_configuration"]
    types      = ["aws_s3_bucket_server_side_encryption_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["versioning"]
    types      = ["aws_s3_bucket_versioning"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["website*"]
    types      = ["aws_s3_bucket_website_configuration"]
    through    = "bucket"
    reason     = "It is a resource of its own."
  }
}

rule "aws_iam_role" {
  managed_by {
    attributes = ["inline_policy"]
    types      = ["aws_iam_role_policy"]
    through    = "role"
    when       = value.name == other.name || value.name == ""
    reason     = "Each inline policy can be a resource of its own."
  }
  managed_by {
    attributes = ["managed_policy_arns"]
    types      = ["aws_iam_role_policy_attachment"]
    through    = "role"
    when       = value == other.policy_arn
    reason     = "Each attachment can be a resource of its own."
  }
  managed_by {
    attributes = ["managed_policy_arns"]
    types      = ["aws_iam_policy_attachment"]
    through    = "roles"
    when       = value == other.policy_arn
    reason     = "Each attachment can be a resource of its own."
  }
  managed_by {
    attributes = ["managed_policy_arns"]
    types      = ["aws_iam_role_policy_attachments_exclusive"]
    through    = "role_name"
    reason     = "It is a resource of its own."
  }
}

rule "aws_security_group | aws_default_security_group" {
  managed_by {
    attributes = ["ingress"]
    types      = ["aws_security_group_rule"]
    through    = "security_group_id"
    when = (
      other.type == "ingress" && other.protocol == value.protocol &&
      (value.protocol == "-1" || (other.from_port == value.from_port && other.to_port == value.to_port)) &&
      (!value.self || other.self || other.source_security_group_id == object.id) &&
      length(setsubtract(
        flatten([value.cidr_blocks, value.ipv6_cidr_blocks, value.prefix_list_ids, value.security_groups]),
        compact(flatten([for it in [other.cidr_blocks, other.ipv6_cidr_blocks, other.prefix_list_ids, other.source_security_group_id] : it if it != null]))
      )) == 0
    )
    reason = "Each rule can be a resource of its own."
  }
  managed_by {
    attributes = ["ingress"]
    types      = ["aws_vpc_security_group_ingress_rule"]
    through    = "security_group_id"
    when = (
      lookup({ all = "-1", "1" = "icmp", "6" = "tcp", "17" = "udp" }, other.ip_protocol, lower(other.ip_protocol)) == value.protocol &&
      (value.protocol == "-1" || (other.from_port == value.from_port && other.to_port == value.to_port)) &&
      length(setsubtract(
        flatten([value.cidr_blocks, value.ipv6_cidr_blocks, value.prefix_list_ids, value.security_groups, value.self ? [object.id] : []]),
        compact([other.cidr_ipv4, other.cidr_ipv6, other.prefix_list_id, other.referenced_security_group_id])
      )) == 0
    )
    reason = "Each rule can be a resource of its own."
  }
  managed_by {
    attributes = ["egress"]
    types      = ["aws_security_group_rule"]
    through    = "security_group_id"
    when = (
      other.type == "egress" && other.protocol == value.protocol &&
      (value.protocol == "-1" || (other.from_port == value.from_port && other.to_port == value.to_port)) &&
      (!value.self || other.self || other.source_security_group_id == object.id) &&
      length(setsubtract(
        flatten([value.cidr_blocks, value.ipv6_cidr_blocks, value.prefix_list_ids, value.security_groups]),
        compact(flatten([for it in [other.cidr_blocks, other.ipv6_cidr_blocks, other.prefix_list_ids, other.source_security_group_id] : it if it != null]))
      )) == 0
    )
    reason = "Each rule can be a resource of its own."
  }
  managed_by {
    attributes = ["egress"]
    types      = ["aws_vpc_security_group_egress_rule"]
    through    = "security_group_id"
    when = (
      lookup({ all = "-1", "1" = "icmp", "6" = "tcp", "17" = "udp" }, other.ip_protocol, lower(other.ip_protocol)) == value.protocol &&
      (value.protocol == "-1" || (other.from_port == value.from_port && other.to_port == value.to_port)) &&
      length(setsubtract(
        flatten([value.cidr_blocks, value.ipv6_cidr_blocks, value.prefix_list_ids, value.security_groups, value.self ? [object.id] : []]),
        compact([other.cidr_ipv4, other.cidr_ipv6, other.prefix_list_id, other.referenced_security_group_id])
      )) == 0
    )
    reason = "Each rule can be a resource of its own."
  }
}

rule "aws_route_table | aws_default_route_table" {
  managed_by {
    attributes = ["route"]
    types      = ["aws_route"]
    through    = "route_table_id"
    when = (
      coalesce(value.cidr_block, value.ipv6_cidr_block, value.destination_prefix_list_id) ==
      coalesce(other.destination_cidr_block, other.destination_ipv6_cidr_block, other.destination_prefix_list_id)
    )
    reason = "Each route can be a resource of its own."
  }
  managed_by {
    attributes = ["propagating_vgws"]
    types      = ["aws_vpn_gateway_route_propagation"]
    through    = "route_table_id"
    when       = value == other.vpn_gateway_id
    reason     = "Each propagation can be a resource of its own."
  }
}

rule "aws_network_acl | aws_default_network_acl" {
  managed_by {
    attributes = ["ingress"]
    types      = ["aws_network_acl_rule"]
    through    = "network_acl_id"
    when       = !other.egress && value.rule_no == other.rule_number
    reason     = "Each rule can be a resource of its own."
  }
  managed_by {
    attributes = ["egress"]
    types      = ["aws_network_acl_rule"]
    through    = "network_acl_id"
    when       = other.egress && value.rule_no == other.rule_number
    reason     = "Each rule can be a resource of its own."
  }
  managed_by {
    attributes = ["subnet_ids"]
    types      = ["aws_network_acl_association"]
    through    = "network_acl_id"
    when       = value == other.subnet_id
    reason     = "Each association can be a resource of its own."
  }
}

rule "aws_vpc | aws_default_vpc" {
  managed_by {
    attributes = ["dhcp_options_id"]
    types      = ["aws_vpc_dhcp_options_association"]
    through    = "vpc_id"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["main_route_table_id", "default_route_table_id"]
    types      = ["aws_main_route_table_association"]
    through    = "vpc_id"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["ipv6_*"]
    types      = ["aws_vpc_ipv6_cidr_block_association"]
    through    = "vpc_id"
    reason     = "It is a resource of its own."
  }
}

rule "aws_vpc_endpoint" {
  managed_by {
    attributes = ["policy"]
    types      = ["aws_vpc_endpoint_policy"]
    through    = "vpc_endpoint_id"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["route_table_ids"]
    types      = ["aws_vpc_endpoint_route_table_association"]
    through    = "vpc_endpoint_id"
    when       = value == other.route_table_id
    reason     = "Each association can be a resource of its own."
  }
  managed_by {
    attributes = ["subnet_ids"]
    types      = ["aws_vpc_endpoint_subnet_association"]
    through    = "vpc_endpoint_id"
    when       = value == other.subnet_id
    reason     = "Each association can be a resource of its own."
  }
  managed_by {
    attributes = ["security_group_ids"]
    types      = ["aws_vpc_endpoint_security_group_association"]
    through    = "vpc_endpoint_id"
    when       = value == other.security_group_id
    reason     = "Each association can be a resource of its own."
  }
}

rule "aws_internet_gateway" {
  managed_by {
    attributes = ["vpc_id"]
    types      = ["aws_internet_gateway_attachment"]
    through    = "internet_gateway_id"
    reason     = "It is a resource of its own."
  }
}

rule "aws_eip" {
  managed_by {
    attributes = ["association_id", "instance", "network_interface", "private_*"]
    types      = ["aws_eip_association", "aws_nat_gateway"]
    through    = "allocation_id"
    reason     = "It has taken the address."
  }
}

rule "aws_instance" {
  managed_by {
    attributes = ["ebs_block_device"]
    types      = ["aws_volume_attachment"]
    through    = "instance_id"
    when       = value.device_name == other.device_name
    reason     = "Each attachment can be a resource of its own."
  }
  managed_by {
    attributes = ["associate_public_ip_address", "public_*"]
    types      = ["aws_eip"]
    through    = "instance"
    reason     = "An Elastic IP takes the place of the instance's public address."
  }
  managed_by {
    attributes = ["associate_public_ip_address", "public_*"]
    types      = ["aws_eip_association"]
    through    = "instance_id"
    reason     = "An Elastic IP takes the place of the instance's public address."
  }
}

rule "aws_network_interface" {
  managed_by {
    attributes = ["attachment"]
    types      = ["aws_network_interface_attachment"]
    through    = "network_interface_id"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["security_groups"]
    types      = ["aws_network_interface_sg_attachment"]
    through    = "network_interface_id"
    when       = value == other.security_group_id
    reason     = "Each attachment can be a resource of its own."
  }
}

rule "aws_autoscaling_group" {
  managed_by {
    attributes = ["load_balancers", "target_group_arns", "traffic_source"]
    types      = ["aws_autoscaling_attachment", "aws_autoscaling_traffic_source_attachment"]
    through    = "autoscaling_group_name"
    when       = contains(try(other.traffic_source[*].identifier, [other.elb, other.lb_target_group_arn]), try(value.identifier, value))
    reason     = "Each attachment can be a resource of its own."
  }
  managed_by {
    attributes = ["tag"]
    types      = ["aws_autoscaling_group_tag"]
    through    = "autoscaling_group_name"
    when       = value.key == other.tag[0].key
    reason     = "Each tag can be a resource of its own."
  }
  managed_by {
    attributes = ["desired_capacity"]
    types      = ["aws_autoscaling_policy", "aws_autoscaling_schedule"]
    through    = "autoscaling_group_name"
    reason     = "It scales the group."
  }
}

rule "aws_sqs_queue" {
  managed_by {
    attributes = ["policy"]
    types      = ["aws_sqs_queue_policy"]
    through    = "queue_url"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["redrive_policy"]
    types      = ["aws_sqs_queue_redrive_policy"]
    through    = "queue_url"
    reason     = "It is a resource of its own."
  }
  managed_by {
    attributes = ["redrive_allow_policy"]
    types      = ["aws_sqs_queue_redrive_allow_policy"]
    through    = "queue_url"
    reason     = "It is a resource of its own."
  }
}

rule "aws_sns_topic" {
  managed_by {
    attributes = ["policy"]
    types      = ["aws_sns_topic_policy"]
    through    = "arn"
    reason     = "It is a resource of its own."
  }
}

rule "aws_kms_key" {
  managed_by {
    attributes = ["policy"]
    types      = ["aws_kms_key_policy"]
    through    = "key_id"
    reason     = "It is a resource of its own."
  }
}

rule "aws_secretsmanager_secret" {
  managed_by {
    attributes = ["policy"]
    types      = ["aws_secretsmanager_secret_policy"]
    through    = "secret_arn"
    reason     = "It is a resource of its own."
  }
}

rule "aws_api_gateway_rest_api" {
  managed_by {
    attributes = ["policy"]
    types      = ["aws_api_gateway_rest_api_policy"]
    through    = "rest_api_id"
    reason     = "It is a resource of its own."
  }
}

rule "aws_acm_certificate" {
  managed_by {
    attributes = ["not_*", "renewal_*", "status"]
    types      = ["aws_acm_certificate_validation"]
    through    = "certificate_arn"
    reason     = "The certificate is issued once it is validated."
  }
}

rule "aws_route53_zone" {
  managed_by {
    attributes = ["vpc"]
    types      = ["aws_route53_zone_association"]
    through    = "zone_id"
    when       = value.vpc_id == other.vpc_id
    reason     = "Each association can be a resource of its own."
  }
}

rule "aws_rds_cluster | aws_docdb_cluster | aws_neptune_cluster" {
  managed_by {
    attributes = ["cluster_members"]
    types      = ["aws_*_cluster_instance"]
    through    = "cluster_identifier"
    when       = value == other.identifier
    reason     = "Each member can be a resource of its own."
  }
  managed_by {
    attributes = ["iam_roles"]
    types      = ["aws_rds_cluster_role_association"]
    through    = "db_cluster_identifier"
    when       = value == other.role_arn
    reason     = "Each role can be a resource of its own."
  }
}

rule "aws_dynamodb_table" {
  managed_by {
    attributes = ["replica"]
    types      = ["aws_dynamodb_table_replica"]
    through    = "global_table_arn"
    reason     = "It is a resource of its own."
  }
}

rule "aws_elasticache_user_group" {
  managed_by {
    attributes = ["user_ids"]
    types      = ["aws_elasticache_user_group_association"]
    through    = "user_group_id"
    when       = value == other.user_id
    reason     = "Each member can be a resource of its own."
  }
}
