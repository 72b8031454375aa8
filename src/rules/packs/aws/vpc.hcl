rule "aws_customer_gateway" {}

rule "aws_default_network_acl" {
  id = join("@", concat([config.default_network_acl_id], compact([config.region])))
}

rule "aws_default_route_table" {}

rule "aws_default_security_group" {
  directive {
    attributes = ["revoke_rules_on_delete"]
    reason     = "Only tells the provider to remove the group's rules first when it destroys the resource; AWS does not store it."
  }

  read {
    attributes = ["ingress"]
    probe      = { ingress = [for rule in value : merge(rule, { description = try(length(rule.description), 0) > 0 ? "reconcile-decoy" : "" })] }
    confirm    = contains(probed.ingress[*].description, "reconcile-decoy") ? null : true
    reason     = "EC2 merges rules with the same ports; the provider splits them as configured only where every source is live."
  }

  read {
    attributes = ["egress"]
    probe      = { egress = [for rule in value : merge(rule, { description = try(length(rule.description), 0) > 0 ? "reconcile-decoy" : "" })] }
    confirm    = contains(probed.egress[*].description, "reconcile-decoy") ? null : true
    reason     = "EC2 merges rules with the same ports; the provider splits them as configured only where every source is live."
  }
}

rule "aws_default_subnet" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to really delete the default subnet on destroy; AWS does not store it."
  }
}

rule "aws_default_vpc" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only tells the provider to really delete the default VPC on destroy; AWS does not store it."
  }
}

rule "aws_ec2_managed_prefix_list" {}

rule "aws_egress_only_internet_gateway" {}

rule "aws_flow_log" {}

rule "aws_internet_gateway" {}

rule "aws_nat_gateway" {}

rule "aws_network_acl" {}

rule "aws_network_acl_rule" {
  id = join("@", concat(
    ["${config.network_acl_id}:${config.rule_number}:${config.protocol}:${config.egress == true}"],
    compact([config.region]),
  ))
}

rule "aws_network_interface" {
  directive {
    attributes = ["private_ip_list_enabled", "ipv6_address_list_enabled"]
    reason     = "Only selects which address arguments the provider manages; AWS does not store it."
  }
}

rule "aws_route" {
  id = join("@", concat(
    ["${config.route_table_id}_${coalesce(config.destination_cidr_block, config.destination_ipv6_cidr_block, config.destination_prefix_list_id)}"],
    compact([config.region]),
  ))
}

rule "aws_route_table" {}

rule "aws_route_table_association" {
  id = join("@", concat(
    ["${coalesce(config.subnet_id, config.gateway_id)}/${config.route_table_id}"],
    compact([config.region]),
  ))
}

rule "aws_security_group" {
  directive {
    attributes = ["revoke_rules_on_delete"]
    reason     = "Only tells the provider to remove the group's rules first when it destroys the resource; AWS does not store it."
  }

  read {
    attributes = ["ingress"]
    probe      = { ingress = [for rule in value : merge(rule, { description = try(length(rule.description), 0) > 0 ? "reconcile-decoy" : "" })] }
    confirm    = contains(probed.ingress[*].description, "reconcile-decoy") ? null : true
    reason     = "EC2 merges rules with the same ports; the provider splits them as configured only where every source is live."
  }

  read {
    attributes = ["egress"]
    probe      = { egress = [for rule in value : merge(rule, { description = try(length(rule.description), 0) > 0 ? "reconcile-decoy" : "" })] }
    confirm    = contains(probed.egress[*].description, "reconcile-decoy") ? null : true
    reason     = "EC2 merges rules with the same ports; the provider splits them as configured only where every source is live."
  }
}

rule "aws_security_group_rule" {
  id = join("@", concat(
    [join("_", flatten([
      config.security_group_id, config.type, config.protocol, config.from_port, config.to_port,
      [for sources in [config.cidr_blocks, config.ipv6_cidr_blocks, config.prefix_list_ids] : sources if sources != null],
      compact([config.source_security_group_id, config.self == true ? "self" : ""]),
    ]))],
    compact([config.region]),
  ))
}

rule "aws_subnet" {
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
}

rule "aws_vpc" {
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
}

rule "aws_vpc_dhcp_options" {}

rule "aws_vpc_dhcp_options_association" {
  id = join("@", concat([config.vpc_id], compact([config.region])))
}

rule "aws_vpc_endpoint" {
  unverified {
    attributes = ["auto_accept"]
    when       = value && object.state != "available"
    reason     = "The request has not been accepted, so the provider still has to accept it."
  }

  directive {
    attributes = ["auto_accept"]
    when       = !value || object.state == "available"
    reason     = "Only tells the provider to accept the request, and nothing is left to accept."
  }
}

rule "aws_vpc_endpoint_route_table_association" {
  id = join("@", concat(["${config.vpc_endpoint_id}/${config.route_table_id}"], compact([config.region])))
}

rule "aws_vpc_endpoint_security_group_association" {
  directive {
    attributes = ["replace_default_association"]
    reason     = "Only tells the provider to swap out the VPC's default group at creation, and back in on destroy."
  }
}

rule "aws_vpc_endpoint_service" {}

rule "aws_vpc_ipam" {
  directive {
    attributes = ["cascade"]
    reason     = "Only tells the provider to remove scopes, pools and allocations when it destroys the resource; AWS does not store it."
  }
}

rule "aws_vpc_ipam_pool" {
  directive {
    attributes = ["cascade"]
    reason     = "Only tells the provider to remove CIDRs, allocations and child pools when it destroys the resource; AWS does not store it."
  }
}

rule "aws_vpc_ipv4_cidr_block_association" {
  read {
    attributes = ["ipv4_netmask_length"]
    confirm    = endswith(object.cidr_block, "/${value}")
    reason     = "The prefix length of the allocated CIDR block shows it."
  }

  assumed {
    attributes = ["ipv4_ipam_pool_id"]
    reason     = "The provider never reads back which IPAM pool the CIDR block came from."
  }
}

rule "aws_vpc_ipv6_cidr_block_association" {
  read {
    attributes = ["ipv6_netmask_length"]
    confirm    = endswith(object.ipv6_cidr_block, "/${value}")
    reason     = "The prefix length of the allocated CIDR block shows it."
  }
}

rule "aws_vpc_peering_connection" {
  unverified {
    attributes = ["auto_accept"]
    when       = value && object.accept_status != "active"
    reason     = "The request has not been accepted, so the provider still has to accept it."
  }

  directive {
    attributes = ["auto_accept"]
    when       = !value || object.accept_status == "active"
    reason     = "Only tells the provider to accept the request, and nothing is left to accept."
  }
}

rule "aws_vpc_peering_connection_accepter" {
  id = join("@", concat([config.vpc_peering_connection_id], compact([config.region])))

  unverified {
    attributes = ["auto_accept"]
    when       = value && object.accept_status != "active"
    reason     = "The request has not been accepted, so the provider still has to accept it."
  }

  directive {
    attributes = ["auto_accept"]
    when       = !value || object.accept_status == "active"
    reason     = "Only tells the provider to accept the request, and nothing is left to accept."
  }
}

rule "aws_vpc_security_group_egress_rule" {}

rule "aws_vpc_security_group_ingress_rule" {}

rule "aws_vpn_connection" {}

rule "aws_vpn_gateway" {}
