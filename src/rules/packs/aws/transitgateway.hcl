rule "aws_ec2_transit_gateway" {}

rule "aws_ec2_transit_gateway_route" {
  id = join("@", concat(
    ["${config.transit_gateway_route_table_id}_${config.destination_cidr_block}"],
    compact([config.region]),
  ))
}

rule "aws_ec2_transit_gateway_route_table" {}

rule "aws_ec2_transit_gateway_route_table_association" {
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
  id = join("@", concat(
    ["${config.transit_gateway_route_table_id}_${config.transit_gateway_attachment_id}"],
    compact([config.region]),
  ))
}

rule "aws_ec2_transit_gateway_vpc_attachment" {}
