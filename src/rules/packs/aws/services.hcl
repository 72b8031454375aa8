# The file that each generated block goes into, where the second word of its type is not its service.

rule "aws_vpc* | aws_subnet | aws_route | aws_route_table* | aws_*_gateway | aws_vpn_* | aws_network_acl* | aws_security_group* | aws_default_*" {
  service = "vpc"
}

rule "aws_instance | aws_eip* | aws_ebs_* | aws_volume_attachment | aws_key_pair | aws_launch_* | aws_ami* | aws_network_interface*" {
  service = "ec2"
}

rule "aws_db_*" {
  service = "rds"
}

rule "aws_alb* | aws_elb*" {
  service = "lb"
}

rule "aws_api_gateway_* | aws_apigatewayv2_*" {
  service = "apigateway"
}
