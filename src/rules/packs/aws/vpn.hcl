rule "aws_customer_gateway" {
  examined = true
}

rule "aws_ec2_client_vpn_authorization_rule" {
  examined = true
  id = join("@", concat(
    [join(",", compact([config.client_vpn_endpoint_id, config.target_network_cidr, config.access_group_id]))],
    compact([config.region]),
  ))
}

rule "aws_ec2_client_vpn_endpoint" {
  examined = true
}

rule "aws_ec2_client_vpn_network_association" {
  examined = true
}

rule "aws_ec2_client_vpn_route" {
  examined = true
  id = join("@", concat(
    ["${config.client_vpn_endpoint_id},${config.target_vpc_subnet_id},${config.destination_cidr_block}"],
    compact([config.region]),
  ))
}

rule "aws_vpn_connection" {
  examined = true

  read {
    attributes = ["tunnel1_inside_cidr", "tunnel1_inside_ipv6_cidr", "tunnel1_preshared_key"]
    confirm    = true
    reason     = "The provider lists first the tunnel that has this value, if one has it."
  }

  equivalent {
    attributes  = ["tunnel*_dpd_timeout_action"]
    overwritten = true
    when        = value == "clear" && (live == null || live == "")
    reason      = "EC2 leaves out a tunnel option that was never set, and this is its default."
  }

  equivalent {
    attributes  = ["tunnel*_startup_action"]
    overwritten = true
    when        = value == "add" && (live == null || live == "")
    reason      = "EC2 leaves out a tunnel option that was never set, and this is its default."
  }

  equivalent {
    attributes  = ["tunnel*_dpd_timeout_seconds"]
    overwritten = true
    when        = value == 30 && coalesce(live, 0) == 0
    reason      = "EC2 leaves out a tunnel option that was never set, and this is its default."
  }

  equivalent {
    attributes  = ["tunnel*_phase1_lifetime_seconds"]
    overwritten = true
    when        = value == 28800 && coalesce(live, 0) == 0
    reason      = "EC2 leaves out a tunnel option that was never set, and this is its default."
  }

  equivalent {
    attributes  = ["tunnel*_phase2_lifetime_seconds"]
    overwritten = true
    when        = value == 3600 && coalesce(live, 0) == 0
    reason      = "EC2 leaves out a tunnel option that was never set, and this is its default."
  }

  equivalent {
    attributes  = ["tunnel*_rekey_fuzz_percentage"]
    overwritten = true
    when        = value == 100 && coalesce(live, 0) == 0
    reason      = "EC2 leaves out a tunnel option that was never set, and this is its default."
  }

  equivalent {
    attributes  = ["tunnel*_replay_window_size"]
    overwritten = true
    when        = value == 1024 && coalesce(live, 0) == 0
    reason      = "EC2 leaves out a tunnel option that was never set, and this is its default."
  }
}

rule "aws_vpn_connection_route" {
  examined = true
  id       = "${config.destination_cidr_block}:${config.vpn_connection_id}"
}

rule "aws_vpn_gateway" {
  examined = true
}

rule "aws_vpn_gateway_attachment" {
  examined = true
  id       = "${config.vpn_gateway_id}/${config.vpc_id}"
}

rule "aws_vpn_gateway_route_propagation" {
  examined = true
  id       = "${config.vpn_gateway_id}_${config.route_table_id}"

  implied {
    attributes = ["vpn_gateway_id"]
    equals     = split("_", object.id)[0]
    reason     = "The provider finds the propagation by its ID, which names the gateway."
  }

  implied {
    attributes = ["route_table_id"]
    equals     = split("_", object.id)[1]
    reason     = "The provider finds the propagation by its ID, which names the route table."
  }
}
