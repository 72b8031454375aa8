# What `discover` calls the blocks of objects that have no name of their own, and what is a part of what.

rule "aws_kms_alias" {
  called {
    name   = trimprefix(object.name, "alias/")
    also   = object.target_key_id
    reason = "A key has no name but its alias."
  }
}

rule "aws_route" {
  called {
    name   = lookup({ "0.0.0.0/0" = "default", "::/0" = "default ipv6" }, coalesce(object.destination_cidr_block, object.destination_ipv6_cidr_block, "prefix list"), "to ${coalesce(object.destination_cidr_block, object.destination_ipv6_cidr_block, "prefix list")}")
    after  = object.route_table_id
    reason = "It is named after what it belongs to."
  }
}

rule "aws_route_table_association" {
  called {
    after  = coalesce(object.subnet_id, object.gateway_id)
    reason = "It is named after what it belongs to."
  }
}

rule "aws_internet_gateway | aws_vpn_gateway | aws_route_table | aws_network_acl" {
  called {
    when   = !can(object.tags.Name)
    after  = object.vpc_id
    reason = "It is named after what it belongs to."
  }
}

rule "aws_subnet" {
  called {
    when   = !can(object.tags.Name)
    name   = object.cidr_block
    after  = object.vpc_id
    reason = "It is named after what it belongs to."
  }
}

rule "aws_nat_gateway" {
  called {
    when   = !can(object.tags.Name)
    after  = object.subnet_id
    reason = "It is named after what it belongs to."
  }
}

rule "aws_volume_attachment" {
  called {
    name   = basename(object.device_name)
    after  = object.instance_id
    reason = "It is named after what it belongs to."
  }
}

rule "aws_lb_listener" {
  called {
    name   = "${object.protocol} ${object.port}"
    after  = object.load_balancer_arn
    reason = "It is named after what it belongs to."
  }
}

rule "aws_lb_listener_rule" {
  called {
    name   = tostring(object.priority)
    after  = object.listener_arn
    reason = "It is named after what it belongs to."
  }
}

rule "aws_lb_target_group_attachment" {
  called {
    after  = object.target_group_arn
    reason = "It is named after what it belongs to."
  }
}

rule "aws_sns_topic_subscription" {
  called {
    name   = object.protocol
    after  = object.topic_arn
    reason = "It is named after what it belongs to."
  }
}

rule "aws_secretsmanager_secret_version" {
  called {
    after  = object.secret_id
    reason = "It is named after what it belongs to."
  }
}

rule "aws_iam_access_key" {
  called {
    name   = object.user
    reason = "It is named after what it belongs to."
  }
}

rule "aws_iam_role_policy_attachment" {
  called {
    name   = "${object.role} ${basename(object.policy_arn)}"
    reason = "It is named after what it belongs to."
  }
}

rule "aws_iam_user_policy_attachment" {
  called {
    name   = "${object.user} ${basename(object.policy_arn)}"
    reason = "It is named after what it belongs to."
  }
}

rule "aws_iam_group_policy_attachment" {
  called {
    name   = "${object.group} ${basename(object.policy_arn)}"
    reason = "It is named after what it belongs to."
  }
}

rule "aws_vpc_security_group_ingress_rule | aws_vpc_security_group_egress_rule" {
  called {
    name   = try("${object.ip_protocol} ${object.from_port}", "all")
    after  = object.security_group_id
    reason = "It is named after what it belongs to."
  }
}

rule "aws_subnet | aws_route_table | aws_security_group | aws_internet_gateway | aws_vpn_gateway | aws_network_acl | aws_vpc_endpoint" {
  belongs {
    attributes = ["vpc_id"]
    reason     = "It is a part of its VPC."
  }
}

rule "aws_nat_gateway" {
  belongs {
    attributes = ["subnet_id"]
    reason     = "It is a part of its subnet."
  }
}

rule "aws_s3_bucket_*" {
  called {
    after  = object.bucket
    reason = "It is named after what it belongs to."
  }
}

rule "aws_*" {
  called {
    name   = try(coalesce(object.name_prefix), coalesce(object.bucket_prefix), coalesce(object.identifier_prefix))
    reason = "The rest of its name is only a time and a counter."
  }
  called {
    name   = try(coalesce(object.bucket), coalesce(object.identifier), coalesce(object.function_name), object.tags.Name)
    when   = try(object.name == null, true) && !can(object.statement_id) && !can(object.key)
    reason = "Many types have no name but a tag."
  }
}
