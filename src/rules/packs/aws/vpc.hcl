rule "aws_default_network_acl" {
  examined = true
  id       = join("@", concat([config.default_network_acl_id], compact([config.region])))
}

rule "aws_default_route_table" {
  examined = true
  id       = join("@", concat([coalesce(config.vpc_id)], compact([config.region])))
}

rule "aws_default_security_group" {
  examined = true
}

rule "aws_default_subnet" {
  examined = true

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to really delete the default subnet on destroy; AWS does not store it."
  }
}

rule "aws_default_vpc" {
  examined = true

  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to really delete the default VPC on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["ipv6_ipam_pool_id"]
    when       = object.ipv6_netmask_length > 0
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }
}

rule "aws_default_vpc_dhcp_options" {
  examined = true
}

rule "aws_ec2_local_gateway_route" {
  examined = true
  id = join("@", concat(
    ["${config.local_gateway_route_table_id}_${config.destination_cidr_block}"],
    compact([config.region]),
  ))
}

rule "aws_ec2_local_gateway_route_table_vpc_association" {
  examined = true
}

rule "aws_ec2_managed_prefix_list" {
  examined = true
}

rule "aws_ec2_managed_prefix_list_entry" {
  examined = true
  id       = join("@", concat(["${config.prefix_list_id},${config.cidr}"], compact([config.region])))
}

rule "aws_ec2_network_insights_path" {
  examined = true
}

rule "aws_ec2_subnet_cidr_reservation" {
  examined = true
}

rule "aws_ec2_traffic_mirror_filter" {
  examined = true
}

rule "aws_ec2_traffic_mirror_filter_rule" {
  examined = true
}

rule "aws_ec2_traffic_mirror_session" {
  examined = true
}

rule "aws_ec2_traffic_mirror_target" {
  examined = true
}

rule "aws_egress_only_internet_gateway" {
  examined = true
}

rule "aws_flow_log" {
  examined = true

  equivalent {
    attributes  = ["log_destination"]
    overwritten = true
    when        = trimsuffix(value, ":*") == trimsuffix(live, ":*")
    reason      = "A log group's ARN may be written with or without the final \":*\"."
  }
}

rule "aws_internet_gateway" {
  examined = true
}

rule "aws_internet_gateway_attachment" {
  examined = true
  id       = join("@", concat(["${config.internet_gateway_id}:${config.vpc_id}"], compact([config.region])))
}

rule "aws_main_route_table_association" {
  examined = true

  implied {
    attributes = ["route_table_id"]
    witness "aws_route_table" {
      region = object.region
      filter {
        name   = "association.route-table-association-id"
        values = [object.id]
      }
    }
    equals = witness.route_table_id
    reason = "The route table that has this association reports it."
  }

  implied {
    attributes = ["vpc_id"]
    witness "aws_route_table" {
      region = object.region
      filter {
        name   = "association.route-table-association-id"
        values = [object.id]
      }
    }
    equals = witness.vpc_id
    reason = "The route table that has this association reports it."
  }
}

rule "aws_nat_gateway" {
  examined = true
}

rule "aws_network_acl" {
  examined = true
}

rule "aws_network_acl_association" {
  examined = true
}

rule "aws_network_acl_rule" {
  examined = true
  id = join("@", concat(
    ["${config.network_acl_id}:${config.rule_number}:${config.protocol}:${config.egress == true}"],
    compact([config.region]),
  ))

  equivalent {
    attributes  = ["from_port", "to_port"]
    overwritten = true
    when        = !contains(["6", "17"], object.protocol)
    reason      = "Ports count only for TCP and UDP, and EC2 drops them from a rule for another protocol."
  }

  equivalent {
    attributes  = ["icmp_type", "icmp_code"]
    overwritten = true
    when        = !contains(["1", "58"], object.protocol)
    reason      = "The type and code count only for ICMP, and EC2 drops them from a rule for another protocol."
  }
}

rule "aws_network_interface" {
  examined = true

  directive {
    attributes = ["private_ip_list_enabled", "ipv6_address_list_enabled"]
    reason     = "Only selects which address arguments the provider manages; AWS does not store it."
  }
}

rule "aws_network_interface_attachment" {
  examined = true
}

rule "aws_network_interface_sg_attachment" {
  examined = true
  id       = join("@", concat(["${config.network_interface_id}_${config.security_group_id}"], compact([config.region])))
}

rule "aws_route" {
  examined = true
  id = join("@", concat(
    ["${config.route_table_id}_${coalesce(config.destination_cidr_block, config.destination_ipv6_cidr_block, config.destination_prefix_list_id)}"],
    compact([config.region]),
  ))
}

rule "aws_route_table" {
  examined = true
}

rule "aws_default_route_table | aws_route_table" {
  read {
    attributes = ["route"]
    when       = contains(value[*].gateway_id, "local")
    confirm    = true
    reason     = "The provider lists the local route only when asked for it, and then reports its live target."
  }

  # This changes no value. It makes a difference that is left after Read has added the local route a real one.
  implied {
    attributes = ["route"]
    guessed    = true
    when       = contains(value[*].gateway_id, "local")
    equals     = live
    reason     = "The provider reports the live routes, and takes from the state only whether to list the local one."
  }
}

rule "aws_route_table_association" {
  examined = true
  id = join("@", concat(
    ["${coalesce(config.subnet_id, config.gateway_id)}/${config.route_table_id}"],
    compact([config.region]),
  ))
}

rule "aws_security_group" {
  examined = true
}

rule "aws_default_security_group | aws_security_group" {
  directive {
    attributes = ["revoke_rules_on_delete"]
    reason     = "Only tells the provider to remove the group's rules first when it destroys the resource; AWS does not store it."
  }

  read {
    attributes = ["ingress"]
    probe      = { ingress = [for rule in value : merge(rule, { description = try(length(rule.description), 0) > 0 ? "reconcile-decoy" : "" })] }
    confirm    = !contains(probed.ingress[*].description, "reconcile-decoy")
    reason     = "EC2 merges rules with the same ports; the provider splits them as configured only where every source is live."
  }

  read {
    attributes = ["egress"]
    probe      = { egress = [for rule in value : merge(rule, { description = try(length(rule.description), 0) > 0 ? "reconcile-decoy" : "" })] }
    confirm    = !contains(probed.egress[*].description, "reconcile-decoy")
    reason     = "EC2 merges rules with the same ports; the provider splits them as configured only where every source is live."
  }

  # This changes no value. It makes a difference that is left after Read has regrouped the rules a real one.
  implied {
    attributes = ["ingress", "egress"]
    guessed    = true
    when       = length(value) > 0
    equals     = live
    reason     = "The provider reports every live rule, and takes only their grouping from the state."
  }
}

rule "aws_security_group_rule" {
  examined = true
  id = join("@", concat(
    [join("_", flatten([
      config.security_group_id, config.type, lower(config.protocol), config.from_port, config.to_port,
      [for sources in [config.cidr_blocks, config.ipv6_cidr_blocks, config.prefix_list_ids] : sources if sources != null],
      compact([config.source_security_group_id, config.self == true ? "self" : ""]),
    ]))],
    compact([config.region]),
  ))

  reimport {
    attributes = ["cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids", "self", "source_security_group_id"]
    when = (
      value != null && value != live
      && config.security_group_id == object.security_group_id && config.type == object.type
      && length(setsubtract(
        compact(flatten([
          [for list in [object.cidr_blocks, object.ipv6_cidr_blocks, object.prefix_list_ids] : list if list != null],
          object.self == true ? object.security_group_id : "",
          try(regex("sg-.*", object.source_security_group_id), ""),
        ])),
        compact(flatten([
          [for list in [config.cidr_blocks, config.ipv6_cidr_blocks, config.prefix_list_ids] : list if list != null],
          config.self == true ? config.security_group_id : "",
          try(regex("sg-.*", config.source_security_group_id), ""),
        ])),
      )) == 0
    )
    id = join("@", [join("_", flatten([
      config.security_group_id, config.type, lower(config.protocol), config.from_port, config.to_port,
      [for sources in [config.cidr_blocks, config.ipv6_cidr_blocks, config.prefix_list_ids] : sources if sources != null],
      compact([config.source_security_group_id, config.self == true ? "self" : ""]),
    ])), object.region])
    confirm = alltrue([for name in ["protocol", "from_port", "to_port"] : probed[name] == object[name]])
    reason  = "The importer copies the sources from the ID. The group has every configured source, and those of the ID are among them."
  }

  read {
    attributes = ["cidr_blocks", "ipv6_cidr_blocks", "prefix_list_ids", "self", "source_security_group_id"]
    confirm    = false
    reason     = "The imported rule does not have this source."
  }
}

rule "aws_subnet" {
  examined = true

  read {
    attributes = ["ipv4_netmask_length"]
    confirm    = endswith(object.cidr_block, "/${value}")
    reason     = "The prefix length of the allocated CIDR block shows it."
  }

  read {
    attributes = ["ipv6_netmask_length"]
    confirm    = endswith(object.ipv6_cidr_block, "/${value}")
    reason     = "The prefix length of the allocated CIDR block shows it."
  }

  assumed {
    attributes = ["ipv4_ipam_pool_id"]
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }

  assumed {
    attributes = ["ipv6_ipam_pool_id"]
    when       = length(object.ipv6_cidr_block) > 0
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }

  unchecked {
    attributes = ["ipv4_ipam_pool_id"]
    when       = config.cidr_block == null
    reason     = "The range may have come from an IPAM pool, which the provider never reads back."
  }

  unchecked {
    attributes = ["ipv6_ipam_pool_id"]
    when       = config.ipv6_cidr_block == null && length(object.ipv6_cidr_block) > 0
    reason     = "The range may have come from an IPAM pool, which the provider never reads back."
  }
}

rule "aws_vpc" {
  examined = true

  read {
    attributes = ["ipv4_netmask_length"]
    confirm    = endswith(object.cidr_block, "/${value}")
    reason     = "The prefix length of the allocated CIDR block shows it."
  }

  assumed {
    attributes = ["ipv4_ipam_pool_id"]
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }

  assumed {
    attributes = ["ipv6_ipam_pool_id"]
    when       = object.ipv6_netmask_length > 0
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }

  unchecked {
    attributes = ["ipv4_ipam_pool_id"]
    when       = config.cidr_block == null
    reason     = "The range may have come from an IPAM pool, which the provider never reads back."
  }
}

rule "aws_vpc_dhcp_options" {
  examined = true
}

rule "aws_vpc_dhcp_options_association" {
  examined = true
  id       = join("@", concat([config.vpc_id], compact([config.region])))
}

rule "aws_vpc_endpoint" {
  examined = true

  read {
    attributes = ["auto_accept"]
    when       = value && object.state != "available"
    confirm    = false
    reason     = "The request has not been accepted, so the provider still has to accept it."
  }

  directive {
    attributes = ["auto_accept"]
    when       = !value || object.state == "available"
    reason     = "Only tells the provider to accept the request, and nothing is left to accept."
  }
}

rule "aws_vpc_endpoint_connection_accepter" {
  examined = true
  id       = join("@", concat(["${config.vpc_endpoint_service_id}_${config.vpc_endpoint_id}"], compact([config.region])))
}

rule "aws_vpc_endpoint_connection_notification" {
  examined = true
}

rule "aws_vpc_endpoint_policy" {
  examined = true
  id       = join("@", concat([config.vpc_endpoint_id], compact([config.region])))
}

rule "aws_vpc_endpoint_route_table_association" {
  examined = true
  id       = join("@", concat(["${config.vpc_endpoint_id}/${config.route_table_id}"], compact([config.region])))
}

rule "aws_vpc_endpoint_security_group_association" {
  examined = true
  id       = join("@", concat(["${config.vpc_endpoint_id}/${config.security_group_id}"], compact([config.region])))

  directive {
    attributes = ["replace_default_association"]
    reason     = "Only tells the provider to swap out the VPC's default group at creation, and back in on destroy."
  }
}

rule "aws_vpc_endpoint_service" {
  examined = true
}

rule "aws_vpc_endpoint_service_allowed_principal" {
  examined = true
  id       = "${config.vpc_endpoint_service_id}/${config.principal_arn}"
}

rule "aws_vpc_endpoint_subnet_association" {
  examined = true
  id       = join("@", concat(["${config.vpc_endpoint_id}/${config.subnet_id}"], compact([config.region])))
}

rule "aws_vpc_ipam" {
  examined = true

  directive {
    attributes = ["cascade"]
    reason     = "Only tells the provider to remove scopes, pools and allocations when it destroys the resource; AWS does not store it."
  }
}

rule "aws_vpc_ipam_organization_admin_account" {
  examined = true
}

rule "aws_vpc_ipam_pool" {
  examined = true

  directive {
    attributes = ["cascade"]
    reason     = "Only tells the provider to remove CIDRs, allocations and child pools when it destroys the resource; AWS does not store it."
  }

  implied {
    attributes = ["allocation_default_netmask_length"]
    witness "aws_vpc_ipam_pool" {
      region       = object.region
      ipam_pool_id = object.id
    }
    equals = witness.allocation_default_netmask_length
    reason = "The pool's data source reports it."
  }

  implied {
    attributes = ["allocation_max_netmask_length"]
    witness "aws_vpc_ipam_pool" {
      region       = object.region
      ipam_pool_id = object.id
    }
    equals = witness.allocation_max_netmask_length
    reason = "The pool's data source reports it."
  }

  implied {
    attributes = ["allocation_min_netmask_length"]
    witness "aws_vpc_ipam_pool" {
      region       = object.region
      ipam_pool_id = object.id
    }
    equals = witness.allocation_min_netmask_length
    reason = "The pool's data source reports it."
  }

  read {
    attributes = ["allocation_*_netmask_length"]
    confirm    = false
    reason     = "The pool's data source reports no such limit."
  }
}

rule "aws_vpc_ipam_pool_cidr" {
  examined = true
  id       = join("@", concat(["${config.cidr}_${config.ipam_pool_id}"], compact([config.region])))

  directive {
    attributes = ["cidr_authorization_context"]
    reason     = "Only authorised the request that brought the range to AWS."
  }
}

rule "aws_vpc_ipam_pool_cidr_allocation" {
  examined = true

  directive {
    attributes = ["disallowed_cidrs"]
    reason     = "Only steered which range was chosen."
  }
}

rule "aws_vpc_ipam_preview_next_cidr" {
  examined = true

  directive {
    attributes = ["disallowed_cidrs"]
    reason     = "Only steered which range was chosen."
  }

  read {
    attributes = ["netmask_length"]
    confirm    = endswith(object.cidr, "/${value}")
    reason     = "The prefix length of the chosen CIDR block shows it."
  }
}

rule "aws_vpc_ipam_resource_discovery" {
  examined = true
}

rule "aws_vpc_ipam_resource_discovery_association" {
  examined = true
}

rule "aws_vpc_ipam_scope" {
  examined = true
}

rule "aws_vpc_ipv4_cidr_block_association" {
  examined = true

  read {
    attributes = ["ipv4_netmask_length"]
    confirm    = endswith(object.cidr_block, "/${value}")
    reason     = "The prefix length of the allocated CIDR block shows it."
  }

  assumed {
    attributes = ["ipv4_ipam_pool_id"]
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }

  unchecked {
    attributes = ["ipv4_ipam_pool_id"]
    when       = config.cidr_block == null
    reason     = "The range may have come from an IPAM pool, which the provider never reads back."
  }
}

rule "aws_vpc_ipv6_cidr_block_association" {
  examined = true

  read {
    attributes = ["ipv6_netmask_length"]
    confirm    = endswith(object.ipv6_cidr_block, "/${value}")
    reason     = "The prefix length of the allocated CIDR block shows it."
  }

  assumed {
    attributes = ["ipv6_ipam_pool_id"]
    when       = object.ipv6_pool != "Amazon"
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }
}

rule "aws_vpc_network_performance_metric_subscription" {
  examined = true
  id       = "${config.source}/${config.destination}/${coalesce(config.metric, "aggregate-latency")}/${coalesce(config.statistic, "p50")}"
}

rule "aws_vpc_peering_connection" {
  examined = true
}

rule "aws_vpc_peering_connection_accepter" {
  examined = true
  id       = join("@", concat([config.vpc_peering_connection_id], compact([config.region])))
}

rule "aws_vpc_peering_connection | aws_vpc_peering_connection_accepter" {
  read {
    attributes = ["auto_accept"]
    when       = value && object.accept_status != "active"
    confirm    = false
    reason     = "The request has not been accepted, so the provider still has to accept it."
  }

  directive {
    attributes = ["auto_accept"]
    when       = !value || object.accept_status == "active"
    reason     = "Only tells the provider to accept the request, and nothing is left to accept."
  }
}

rule "aws_vpc_peering_connection_options" {
  examined = true
  id       = join("@", concat([config.vpc_peering_connection_id], compact([config.region])))
}

rule "aws_vpc_security_group_egress_rule" {
  examined = true
}

rule "aws_vpc_security_group_ingress_rule" {
  examined = true
}

rule "aws_vpc_security_group_egress_rule | aws_vpc_security_group_ingress_rule" {
  read {
    attributes = ["ip_protocol"]
    confirm    = true
    reason     = "The provider keeps a protocol's name or number only while it stands for the live protocol."
  }

  read {
    attributes = ["from_port", "to_port"]
    when       = value == -1
    decoy      = 1
    reason     = "The provider reports the port -1, which stands for all, only once the state has a port."
  }
}
