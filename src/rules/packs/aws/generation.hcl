# What generated blocks leave out although it can be set, and what they cannot hold.

rule "aws_*" {
  omit {
    attributes = ["tags_all", "*.tags_all"]
    reason     = "The provider derives it from `tags` and its own `default_tags`."
  }
}

rule "aws_autoscaling_group" {
  omit {
    attributes = ["availability_zones"]
    when       = length(object.vpc_zone_identifier) > 0
    reason     = "It follows from the subnets."
  }
  omit {
    attributes = ["service_linked_role_arn"]
    when       = endswith(live, "/AWSServiceRoleForAutoScaling")
    reason     = "It is the role that AWS uses by default."
  }
  omit {
    attributes = ["traffic_source"]
    when       = length(object.load_balancers) + length(object.target_group_arns) == length(live)
    reason     = "It repeats the load balancers and target groups."
  }
}

rule "aws_instance" {
  omit {
    attributes = ["primary_network_interface", "security_groups"]
    reason     = "It repeats the subnet, address and security groups."
  }
  omit {
    attributes = ["ebs_block_device"]
    beside     = ["aws_volume_attachment"]
    reason     = "The attachments are resources of their own."
  }
}

rule "aws_launch_template" {
  omit {
    attributes = ["default_version"]
    reason     = "A number that means nothing to a new template."
  }
}

rule "aws_lambda_function" {
  omit {
    attributes = ["code_sha256", "source_code_hash"]
    reason     = "It follows from the code."
  }
}

rule "aws_*lb_listener | aws_*lb_listener_rule" {
  omit {
    attributes = ["*action.forward"]
    when       = length(live[0].target_group) == 1 && !anytrue(live[0].stickiness[*].enabled)
    reason     = "It says no more than `target_group_arn`."
  }
}

rule "aws_route_table" {
  omit {
    attributes = ["route"]
    beside     = ["aws_route"]
    reason     = "The routes are resources of their own, and the two would undo each other."
  }
}

rule "aws_security_group" {
  omit {
    attributes = ["ingress", "egress"]
    beside     = ["aws_security_group_rule", "aws_vpc_security_group_ingress_rule", "aws_vpc_security_group_egress_rule"]
    reason     = "The rules are resources of their own, and the two would undo each other."
  }
}

rule "aws_key_pair" {
  write {
    attributes = ["public_key"]
    when       = config.public_key != null
    witness "aws_key_pair" {
      region             = object.region
      key_pair_id        = object.key_pair_id
      include_public_key = true
    }
    equals = trimspace(witness.public_key)
    reason = "EC2 returns the public key on request."
  }
}

rule "aws_s3_object | aws_s3_bucket_object" {
  write {
    attributes = ["content"]
    when       = config.content != null
    witness "aws_s3_object" {
      region        = object.region
      bucket        = object.bucket
      key           = object.key
      download_body = true
    }
    equals = length(witness.body_base64) <= 20000 ? base64decode(witness.body_base64) : null
    reason = "A block that gives the body as text gets the live one, unless that is large or no text."
  }
  omit {
    attributes = ["etag"]
    reason     = "It follows from the content."
  }
  placeholder {
    attributes = ["content"]
    reason     = "The body is not read. Give it here, or replace this with `source`."
  }
}

rule "aws_secretsmanager_secret" {
  omit {
    attributes = ["policy"]
    beside     = ["aws_secretsmanager_secret_policy"]
    reason     = "The policy is a resource of its own."
  }
}

rule "aws_sns_topic" {
  omit {
    attributes = ["policy"]
    beside     = ["aws_sns_topic_policy"]
    reason     = "The policy is a resource of its own."
  }
  omit {
    attributes = ["policy"]
    when = alltrue([
      for it in jsondecode(live).Statement :
      it.Sid == "__default_statement_ID" && it.Effect == "Allow" && it.Principal == { AWS = "*" } && length(it.Action) >= 8 &&
      it.Condition == { StringEquals = { "AWS:SourceOwner" = object.owner } }
    ])
    reason = "SNS gives every topic this policy, which names the account."
  }
}

rule "aws_sqs_queue" {
  omit {
    attributes = ["policy"]
    beside     = ["aws_sqs_queue_policy"]
    reason     = "The policy is a resource of its own."
  }
}

rule "aws_db_instance" {
  placeholder {
    attributes = ["password"]
    when       = length(object.master_user_secret) == 0 && try(coalesce(object.replicate_source_db), null) == null
    reason     = "RDS does not report it, and a new instance needs one."
  }
}

rule "aws_rds_cluster" {
  placeholder {
    attributes = ["master_password"]
    when       = length(object.master_user_secret) == 0 && try(coalesce(object.replication_source_identifier), null) == null
    reason     = "RDS does not report it, and a new cluster needs one."
  }
}

rule "aws_ssm_parameter" {
  omit {
    attributes = ["arn"]
    reason     = "It follows from the name, and names this account."
  }
}

rule "aws_db_instance | aws_rds_cluster" {
  omit {
    attributes = ["option_group_name", "*parameter_group_name"]
    when       = can(regex("^default[.:]", live))
    reason     = "RDS makes the default group when an instance first needs it, so another account may not have it."
  }
}
