# How `--match` finds the object of a block, where the block alone gives no ID.

rule "aws_*" {
  witness "aws_caller_identity" "account" {}
  witness "aws_region" "region" {}
}

rule "aws_iam_policy" {
  id = "arn:${split(":", witness.account.arn)[1]}:iam::${witness.account.account_id}:policy${coalesce(config.path, "/")}${config.name}"
}

rule "aws_iam_openid_connect_provider" {
  id = "arn:${split(":", witness.account.arn)[1]}:iam::${witness.account.account_id}:oidc-provider/${trimprefix(config.url, "https://")}"
}

rule "aws_iam_saml_provider" {
  id = "arn:${split(":", witness.account.arn)[1]}:iam::${witness.account.account_id}:saml-provider/${config.name}"
}

rule "aws_sns_topic" {
  id = join("@", compact(["arn:${split(":", witness.account.arn)[1]}:sns:${coalesce(try(config.region, null), witness.region.name)}:${witness.account.account_id}:${config.name}", try(config.region, "")]))
}

rule "aws_sfn_state_machine" {
  id = join("@", compact(["arn:${split(":", witness.account.arn)[1]}:states:${coalesce(try(config.region, null), witness.region.name)}:${witness.account.account_id}:stateMachine:${config.name}", try(config.region, "")]))
}

rule "aws_sqs_queue" {
  id = join("@", compact(["https://sqs.${coalesce(try(config.region, null), witness.region.name)}.amazonaws.com${startswith(witness.account.arn, "arn:aws-cn:") ? ".cn" : ""}/${witness.account.account_id}/${config.name}", try(config.region, "")]))
}

rule "aws_glue_catalog_database" {
  id = join("@", compact(["${coalesce(config.catalog_id, witness.account.account_id)}:${config.name}", try(config.region, "")]))
}

rule "aws_glue_catalog_table" {
  id = join("@", compact(["${coalesce(config.catalog_id, witness.account.account_id)}:${config.database_name}:${config.name}", try(config.region, "")]))
}

rule "aws_default_security_group" {
  find {
    id     = join("@", compact([parent.vpc_id.default_security_group_id, try(config.region, "")]))
    reason = "The VPC names its default group."
  }
}

rule "aws_default_route_table" {
  find {
    witness "aws_route_table" {
      route_table_id = config.default_route_table_id
    }
    id     = join("@", compact([witness.vpc_id, try(config.region, "")]))
    absent = "no matching"
    reason = "It is imported by the ID of its VPC."
  }
}

rule "aws_vpc_security_group_ingress_rule | aws_vpc_security_group_egress_rule" {
  names {
    equals = [
      object.security_group_id, object.cidr_ipv4, object.cidr_ipv6, object.prefix_list_id, object.referenced_security_group_id,
      lookup({ "6" = "tcp", "17" = "udp", "1" = "icmp", all = "-1" }, object.ip_protocol, lower(object.ip_protocol)),
      contains(["-1", "all"], object.ip_protocol) ? [0, 0] : [object.from_port, object.to_port],
    ]
    reason = "It is in the block's group, with the same protocol, ports and peer."
  }
  find {
    witness "aws_vpc_security_group_rules" {
      filter {
        name   = "group-id"
        values = [config.security_group_id]
      }
    }
    ids    = [for id in witness.ids : join("@", compact([id, try(config.region, "")]))]
    absent = "Incorrect Security Group Rule Type"
    reason = "A data source lists the rules of a group, in both directions."
  }
}

rule "aws_vpn_gateway" {
  find {
    witness "aws_vpn_gateway" {
      attached_vpc_id = coalesce(config.vpc_id)
    }
    ids    = join("@", compact([witness.id, try(config.region, "")]))
    absent = "no matching"
    reason = "A VPC has one gateway at most."
  }
  find {
    witness "aws_vpn_gateway" {
      state = "available"
      tags  = { Name = config.tags.Name }
    }
    ids    = join("@", compact([witness.id, try(config.region, "")]))
    absent = "no matching"
    reason = "A data source finds a gateway by its tag."
  }
}

rule "aws_vpc_dhcp_options" {
  find {
    witness "aws_vpc_dhcp_options" {
      filter {
        name   = "tag:Name"
        values = [config.tags.Name]
      }
    }
    ids    = join("@", compact([witness.id, try(config.region, "")]))
    absent = "no matching"
    reason = "A data source finds it by its tag."
  }
}

rule "aws_ec2_transit_gateway" {
  find {
    witness "aws_ec2_transit_gateway" {
      filter {
        name   = "tag:Name"
        values = [config.tags.Name]
      }
      filter {
        name   = "state"
        values = ["available"]
      }
    }
    ids    = join("@", compact([witness.id, try(config.region, "")]))
    absent = "no matching"
    reason = "A data source finds it by its tag."
  }
}

rule "aws_customer_gateway" {
  find {
    witness "aws_customer_gateway" {
      filter {
        name   = "tag:Name"
        values = [config.tags.Name]
      }
      filter {
        name   = "state"
        values = ["available"]
      }
    }
    ids    = join("@", compact([witness.id, try(config.region, "")]))
    absent = "no matching"
    reason = "A data source finds it by its tag."
  }
}

rule "aws_efs_file_system" {
  names {
    equals = object.creation_token
    reason = "It has the block's creation token."
  }
  find {
    witness "aws_efs_file_system" {
      creation_token = coalesce(config.creation_token)
    }
    ids    = join("@", compact([witness.id, try(config.region, "")]))
    absent = "no matching"
    reason = "A data source finds it by its token."
  }
  find {
    witness "aws_efs_file_system" {
      tags = { Name = config.tags.Name }
    }
    ids    = join("@", compact([witness.id, try(config.region, "")]))
    absent = "no matching"
    reason = "A data source finds it by its tag."
  }
}

rule "aws_cognito_user_pool" {
  find {
    witness "aws_cognito_user_pools" {
      name = config.name
    }
    ids    = [for id in witness.ids : join("@", compact([id, try(config.region, "")]))]
    reason = "A data source finds the pools of one name."
  }
}

rule "aws_cognito_user_pool_client" {
  find {
    witness "aws_cognito_user_pool_clients" {
      user_pool_id = config.user_pool_id
    }
    ids    = [for id in witness.client_ids : join("@", compact(["${config.user_pool_id}/${id}", try(config.region, "")]))]
    reason = "A data source lists the clients of a pool."
  }
}

rule "aws_acm_certificate" {
  names {
    equals = object.domain_name
    reason = "It is for the block's domain."
  }
}

rule "aws_subnet" {
  names {
    equals = object.cidr_block
    reason = "It has the block's address range."
  }
}

rule "aws_internet_gateway | aws_egress_only_internet_gateway | aws_vpn_gateway" {
  names {
    equals = object.vpc_id
    reason = "It is attached to the block's VPC."
  }
}

rule "aws_vpc_endpoint" {
  names {
    equals = [coalesce(object.service_name), object.vpc_id]
    reason = "It connects the block's VPC to the block's service."
  }
}

rule "aws_lb_listener | aws_alb_listener" {
  names {
    equals = object.port
    reason = "It listens on the block's port."
  }
}

rule "aws_lb_listener_rule | aws_alb_listener_rule" {
  names {
    equals = object.priority
    reason = "It has the block's priority."
  }
}

rule "aws_sns_topic_subscription" {
  names {
    equals = object.endpoint
    reason = "It has the block's endpoint."
  }
}

rule "aws_ecs_task_definition" {
  names {
    equals = object.family
    reason = "It is of the block's family."
  }
}

rule "aws_cloudfront_distribution" {
  names {
    equals = object.aliases
    reason = "It has the block's aliases."
  }
}

rule "aws_s3_bucket" {
  names {
    equals = object.bucket
    prefix = object.bucket_prefix
    reason = "Its `bucket` starts with the block's prefix."
  }
}

rule "aws_db_instance | aws_rds_cluster_instance" {
  names {
    equals = object.identifier
    prefix = object.identifier_prefix
    reason = "Its `identifier` starts with the block's prefix."
  }
}

rule "aws_rds_cluster" {
  names {
    equals = object.cluster_identifier
    prefix = object.cluster_identifier_prefix
    reason = "Its `cluster_identifier` starts with the block's prefix."
  }
}

rule "aws_key_pair" {
  names {
    equals = object.key_name
    prefix = object.key_name_prefix
    reason = "Its `key_name` starts with the block's prefix."
  }
}

rule "aws_lambda_permission" {
  names {
    equals = object.statement_id
    prefix = object.statement_id_prefix
    reason = "Its `statement_id` starts with the block's prefix."
  }
}

rule "aws_route_table_association" {
  absent = "No association found"
}

rule "aws_autoscaling_group" {
  environment {
    equals = distinct([for tag in object.tag : lower(tag.value) if contains(["env", "environment", "stage", "workspace"], lower(tag.key))])
    reason = "Its tags put it in another environment."
  }
}

rule "aws_route53_zone" {
  environment {
    equals = length(object.vpc) > 0 ? "private" : "public"
    reason = "One is a private zone, and the other a public one."
  }
}

# The provider makes up a name that ends in a time and a counter, and AWS calls its own "default".
rule "aws_*" {
  environment {
    when   = object.name == null && object.name_prefix == null
    equals = object.name == null || can(regex("^default$|[0-9]{18}[0-9a-f]{8}(\\.fifo)?$", object.name)) ? "made up" : "chosen"
    reason = "Somebody chose its name, and the block gives none."
  }
}
