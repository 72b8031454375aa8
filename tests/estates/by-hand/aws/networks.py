"""Security groups, network ACLs, routes and VPN gateways."""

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


def group_with_two_rules(it: Subject, live: list[str], description: str, live_description: str) -> Made:
    """The block has a rule for each range, and EC2 reports them as one."""
    vpc = new_vpc()
    group = new_group(it.name, vpc)
    described = {"Description": live_description} if live_description else {}
    allow_https(group, IpRanges=[{"CidrIp": cidr, **described} for cidr in live])
    rules = "".join(
        f"""
        ingress {{
          protocol    = "tcp"
          from_port   = 443
          to_port     = 443
          cidr_blocks = ["{cidr}"]
          description = "{description}"
        }}"""
        for cidr in (A, B)
    )
    return Made("aws_security_group", group, f'name = "{it.name}"\ndescription = "lab"\nvpc_id = "{vpc}"{rules}')


@pair(update="ingress")
def merged_rules_with_a_further_range(it: Subject) -> Made:
    return group_with_two_rules(it, it.pick([A, B], twin=[A, B, "10.3.0.0/24"]), "", "")


@pair(update="ingress")
def merged_rules_without_their_description(it: Subject) -> Made:
    return group_with_two_rules(it, [A, B], "web", it.pick("web", twin=""))


@pair(replace="cidr_blocks")
def rule_id_in_another_order(it: Subject) -> Made:
    """The twin's ID names a range that the block lacks, which must not be dropped from the plan."""
    ranges = it.pick([B, A], twin=[B, A, "10.3.0.0/24"])
    return rule_with_ranges(it, ranges, ranges)


@pair(replace="cidr_blocks")
def rule_id_with_one_range(it: Subject) -> Made:
    return rule_with_ranges(it, it.pick([A, B], twin=[A]), [A])


@pair(replace="source_security_group_id")
def rule_id_with_self(it: Subject) -> Made:
    group, other = new_group(it.name), new_group(f"{it.name}-other")
    allow_https(group, UserIdGroupPairs=[{"GroupId": group}])
    return https_rule(group, ["self"], f'source_security_group_id = "{it.pick(group, twin=other)}"')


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


@pair(replace="protocol", peers_differ=True)
def ports_of_every_protocol(it: Subject) -> Made:
    ec2 = aws("ec2")
    acl = ec2.create_network_acl(VpcId=new_vpc())["NetworkAcl"]["NetworkAclId"]
    traffic: dict[str, Any] = it.pick({"Protocol": "-1"}, twin={"Protocol": "6", "PortRange": {"From": 0, "To": 65535}})
    ec2.create_network_acl_entry(
        NetworkAclId=acl, RuleNumber=10, RuleAction="allow", Egress=False, CidrBlock=A, **traffic
    )
    body = f"""
        network_acl_id = "{acl}"
        rule_number    = 10
        rule_action    = "allow"
        protocol       = "all"
        cidr_block     = "{A}"
        from_port      = 0
        to_port        = 65535
    """
    return Made("aws_network_acl_rule", f"{acl}:10:-1:false", body)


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


@pair(update="route_table_id")
def main_route_table(it: Subject) -> Made:
    """The type has no importer, and its Read reports neither argument."""
    ec2, vpc = aws("ec2"), new_vpc()
    main = ec2.describe_route_tables(Filters=[{"Name": "vpc-id", "Values": [vpc]}])["RouteTables"][0]
    wanted, other = (ec2.create_route_table(VpcId=vpc)["RouteTable"]["RouteTableId"] for _ in range(2))
    made = ec2.replace_route_table_association(
        AssociationId=main["Associations"][0]["RouteTableAssociationId"], RouteTableId=it.pick(wanted, twin=other)
    )
    body = f"""
        vpc_id         = "{vpc}"
        route_table_id = "{wanted}"
    """
    return Made("aws_main_route_table_association", made["NewAssociationId"], body)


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
