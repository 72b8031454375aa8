"""Security groups, routes and peering."""

from typing import Any

from _network import new_group, new_vpc
from byhand import Made, Subject, aws, pair

A, B = "10.1.0.0/24", "10.2.0.0/24"


def allow_https(group: str, **sources: Any) -> None:
    permission = {"IpProtocol": "tcp", "FromPort": 443, "ToPort": 443, **sources}
    aws("ec2").authorize_security_group_ingress(GroupId=group, IpPermissions=[permission])


def https_rule(group: str, in_id: list[str], sources: str) -> Made:
    body = f"""
        security_group_id = "{group}"
        type              = "ingress"
        protocol          = "tcp"
        from_port         = 443
        to_port           = 443
        {sources}
    """
    return Made("aws_security_group_rule", "_".join([group, "ingress_tcp_443_443", *in_id]), body)


def rule_with_ranges(it: Subject, live: list[str], in_id: list[str]) -> Made:
    group = new_group(it.name)
    allow_https(group, IpRanges=[{"CidrIp": cidr} for cidr in live])
    return https_rule(group, in_id, f'cidr_blocks = ["{A}", "{B}"]')


@pair(replace="cidr_blocks")
def rule_id_in_another_order(it: Subject) -> Made:
    """The twin's ID names a range that the block lacks, which must not be dropped from the plan."""
    ranges = it.pick([B, A], twin=[B, A, "10.3.0.0/24"])
    return rule_with_ranges(it, ranges, ranges)


@pair(replace="cidr_blocks")
def rule_id_with_one_range(it: Subject) -> Made:
    return rule_with_ranges(it, it.pick([A, B], twin=[A]), [A])


@pair(update="ip_protocol")
def protocol_by_number(it: Subject) -> Made:
    group = new_group(it.name)
    permission = {"IpProtocol": it.pick("tcp", twin="udp"), "FromPort": 53, "ToPort": 53, "IpRanges": [{"CidrIp": A}]}
    made = aws("ec2").authorize_security_group_ingress(GroupId=group, IpPermissions=[permission])
    body = f"""
        security_group_id = "{group}"
        ip_protocol       = "6"
        from_port         = 53
        to_port           = 53
        cidr_ipv4         = "{A}"
    """
    return Made("aws_vpc_security_group_ingress_rule", made["SecurityGroupRules"][0]["SecurityGroupRuleId"], body)


@pair(update="route")
def local_route(it: Subject) -> Made:
    ec2, vpc = aws("ec2"), new_vpc()
    table = ec2.create_route_table(VpcId=vpc)["RouteTable"]["RouteTableId"]
    if it.twin:
        gateway = ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
        ec2.create_route(RouteTableId=table, DestinationCidrBlock="0.0.0.0/0", GatewayId=gateway)
    body = f"""
        vpc_id = "{vpc}"
        route {{
          cidr_block = "10.0.0.0/16"
          gateway_id = "local"
        }}
    """
    return Made("aws_route_table", table, body)


@pair(update="auto_accept")
def peering_to_accept(it: Subject) -> Made:
    ec2, ours, theirs = aws("ec2"), new_vpc(), new_vpc()
    made = ec2.create_vpc_peering_connection(VpcId=ours, PeerVpcId=theirs)
    peering = made["VpcPeeringConnection"]["VpcPeeringConnectionId"]
    if not it.twin:
        ec2.accept_vpc_peering_connection(VpcPeeringConnectionId=peering)
    body = f"""
        vpc_id      = "{ours}"
        peer_vpc_id = "{theirs}"
        auto_accept = true
    """
    return Made("aws_vpc_peering_connection", peering, body)
