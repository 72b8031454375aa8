rule "aws_ec2_transit_gateway" {
  examined = true
}

rule "aws_ec2_transit_gateway_connect" {
  examined = true
}

rule "aws_ec2_transit_gateway_connect_peer" {
  examined = true
}

rule "aws_ec2_transit_gateway_multicast_domain" {
  examined = true
}

rule "aws_ec2_transit_gateway_multicast_domain_association" {
  examined = true
  id       = "${config.transit_gateway_multicast_domain_id}/${config.transit_gateway_attachment_id}/${config.subnet_id}"
}

rule "aws_ec2_transit_gateway_multicast_group_member" {
  examined = true
  id       = "${config.transit_gateway_multicast_domain_id}/${config.group_ip_address}/${config.network_interface_id}"
}

rule "aws_ec2_transit_gateway_multicast_group_source" {
  examined = true
  id       = "${config.transit_gateway_multicast_domain_id}/${config.group_ip_address}/${config.network_interface_id}"
}

rule "aws_ec2_transit_gateway_peering_attachment" {
  examined = true
}

rule "aws_ec2_transit_gateway_peering_attachment_accepter" {
  examined = true
  id       = join("@", concat([config.transit_gateway_attachment_id], compact([config.region])))
}

rule "aws_ec2_transit_gateway_policy_table" {
  examined = true
}

rule "aws_ec2_transit_gateway_policy_table_association" {
  examined = true
  id = join("@", concat(
    ["${config.transit_gateway_policy_table_id}_${config.transit_gateway_attachment_id}"],
    compact([config.region]),
  ))
}

rule "aws_ec2_transit_gateway_prefix_list_reference" {
  examined = true
  id = join("@", concat(
    ["${config.transit_gateway_route_table_id}_${config.prefix_list_id}"],
    compact([config.region]),
  ))
}

rule "aws_ec2_transit_gateway_route" {
  examined = true
  id = join("@", concat(
    ["${config.transit_gateway_route_table_id}_${config.destination_cidr_block}"],
    compact([config.region]),
  ))
}

rule "aws_ec2_transit_gateway_route_table" {
  examined = true
}

rule "aws_ec2_transit_gateway_route_table_association" {
  examined = true
  id = join("@", concat(
    ["${config.transit_gateway_route_table_id}_${config.transit_gateway_attachment_id}"],
    compact([config.region]),
  ))

  directive {
    attributes = ["replace_existing_association"]
    reason     = "Only lets the provider remove an earlier association when it creates this one."
  }
}

rule "aws_ec2_transit_gateway_route_table_propagation" {
  examined = true
  id = join("@", concat(
    ["${config.transit_gateway_route_table_id}_${config.transit_gateway_attachment_id}"],
    compact([config.region]),
  ))
}

rule "aws_ec2_transit_gateway_vpc_attachment" {
  examined = true
}

rule "aws_ec2_transit_gateway_vpc_attachment_accepter" {
  examined = true
  id       = join("@", concat([config.transit_gateway_attachment_id], compact([config.region])))
}
