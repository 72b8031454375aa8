"""Networks, and what runs in them, made with boto3."""

from _sample import image, new_security_group, new_vpc, subnet, vpc
from byhand import Made, Subject, aws, pair


@pair(replace="cidr_block")
def network(it: Subject) -> Made:
    made = aws("ec2").create_vpc(CidrBlock=it.pick("10.50.0.0/16", twin="10.51.0.0/16"))
    return Made(
        "aws_vpc",
        made["Vpc"]["VpcId"],
        """
        cidr_block       = "10.50.0.0/16"
        instance_tenancy = "default"
    """,
    )


@pair(update="map_public_ip_on_launch")
def private_subnet(it: Subject) -> Made:
    network = new_vpc()
    identifier = aws("ec2").create_subnet(VpcId=network, CidrBlock="10.40.8.0/24")["Subnet"]["SubnetId"]
    if it.twin:
        aws("ec2").modify_subnet_attribute(SubnetId=identifier, MapPublicIpOnLaunch={"Value": True})
    return Made(
        "aws_subnet",
        identifier,
        f"""
        vpc_id     = "{network}"
        cidr_block = "10.40.8.0/24"
    """,
    )


@pair(update="ingress")
def security_group(it: Subject) -> Made:
    group = new_security_group(it.name)
    for block in ("10.2.0.0/16", it.pick("10.1.0.0/16", twin="0.0.0.0/0")):
        aws("ec2").authorize_security_group_ingress(
            GroupId=group, IpProtocol="tcp", FromPort=443, ToPort=443, CidrIp=block
        )
    rules = "".join(
        f"""
        ingress {{
          protocol    = "TCP"
          from_port   = 443
          to_port     = 443
          cidr_blocks = ["{block}"]
        }}"""
        for block in ("10.1.0.0/16", "10.2.0.0/16")
    )
    return Made(
        "aws_security_group",
        group,
        f"""
        name        = "{it.name}"
        description = "Web servers"
        vpc_id      = "{vpc()}"
        {rules}
        egress {{
          protocol    = "all"
          from_port   = 0
          to_port     = 0
          cidr_blocks = ["0.0.0.0/0"]
        }}
    """,
    )


@pair(update="to_port")
def ingress_rule(it: Subject) -> Made:
    group = new_security_group(it.name)
    ports = {"IpProtocol": "tcp", "FromPort": 22, "ToPort": it.pick(22, twin=23)}
    made = aws("ec2").authorize_security_group_ingress(
        GroupId=group, IpPermissions=[{**ports, "IpRanges": [{"CidrIp": "10.0.0.0/8"}]}]
    )
    return Made(
        "aws_vpc_security_group_ingress_rule",
        made["SecurityGroupRules"][0]["SecurityGroupRuleId"],
        f"""
        security_group_id = "{group}"
        ip_protocol       = "6"
        from_port         = 22
        to_port           = 22
        cidr_ipv4         = "10.0.0.0/8"
    """,
    )


@pair(update="route")
def route_table(it: Subject) -> Made:
    ec2, network = aws("ec2"), new_vpc()
    gateway = ec2.create_internet_gateway()["InternetGateway"]["InternetGatewayId"]
    ec2.attach_internet_gateway(InternetGatewayId=gateway, VpcId=network)
    table = ec2.create_route_table(VpcId=network)["RouteTable"]["RouteTableId"]
    destination = it.pick("0.0.0.0/0", twin="192.0.2.0/24")
    ec2.create_route(RouteTableId=table, DestinationCidrBlock=destination, GatewayId=gateway)
    return Made(
        "aws_route_table",
        table,
        f"""
        vpc_id = "{network}"
        route {{
          cidr_block = "10.40.0.0/16"
          gateway_id = "local"
        }}
        route {{
          cidr_block = "0.0.0.0/0"
          gateway_id = "{gateway}"
        }}
    """,
    )


@pair(update="user_data")
def instance(it: Subject) -> Made:
    group = new_security_group(it.name)
    made = aws("ec2").run_instances(
        ImageId=image(),
        InstanceType="t3.micro",
        MinCount=1,
        MaxCount=1,
        SubnetId=subnet("a"),
        SecurityGroupIds=[group],
        UserData=f"#!/bin/sh\necho {it.pick('hello', twin='goodbye')}\n",
    )
    return Made(
        "aws_instance",
        made["Instances"][0]["InstanceId"],
        f"""
        ami                    = "{image()}"
        instance_type          = "t3.micro"
        subnet_id              = "{subnet("a")}"
        vpc_security_group_ids = ["{group}"]
        user_data              = "#!/bin/sh\\necho hello\\n"
    """,
    )


@pair(update="instance_type")
def launch_template(it: Subject) -> Made:
    data = {"ImageId": image(), "InstanceType": it.pick("t3.micro", twin="t3.large")}
    made = aws("ec2").create_launch_template(LaunchTemplateName=it.name, LaunchTemplateData=data)
    return Made(
        "aws_launch_template",
        made["LaunchTemplate"]["LaunchTemplateId"],
        f"""
        name                   = "{it.name}"
        image_id               = "{image()}"
        instance_type          = "t3.micro"
        update_default_version = true
    """,
    )


@pair(update="max_size")
def scaling_group(it: Subject) -> Made:
    data = {"ImageId": image(), "InstanceType": "t3.micro"}
    aws("ec2").create_launch_template(LaunchTemplateName=it.name, LaunchTemplateData=data)
    aws("autoscaling").create_auto_scaling_group(
        AutoScalingGroupName=it.name,
        LaunchTemplate={"LaunchTemplateName": it.name, "Version": "$Latest"},
        MinSize=0,
        MaxSize=it.pick(2, twin=20),
        HealthCheckGracePeriod=300,
        VPCZoneIdentifier=f"{subnet('b')},{subnet('a')}",
    )
    return Made(
        "aws_autoscaling_group",
        it.name,
        f"""
        name                = "{it.name}"
        min_size            = 0
        max_size            = 2
        vpc_zone_identifier = ["{subnet("a")}", "{subnet("b")}"]
        launch_template {{
          name    = "{it.name}"
          version = "$Latest"
        }}
    """,
    )


@pair(replace="port")
def target_group(it: Subject) -> Made:
    made = aws("elbv2").create_target_group(Name=it.name, Protocol="HTTP", Port=it.pick(80, twin=8080), VpcId=vpc())
    return Made(
        "aws_lb_target_group",
        made["TargetGroups"][0]["TargetGroupArn"],
        f"""
        name     = "{it.name}"
        protocol = "HTTP"
        port     = 80
        vpc_id   = "{vpc()}"
    """,
    )


@pair(update="port")
def listener(it: Subject) -> Made:
    elb = aws("elbv2")
    balancers = elb.create_load_balancer(Name=it.name, Subnets=[subnet("a"), subnet("b")])["LoadBalancers"]
    groups = elb.create_target_group(Name=it.name, Protocol="HTTP", Port=80, VpcId=vpc())["TargetGroups"]
    balancer, group = balancers[0]["LoadBalancerArn"], groups[0]["TargetGroupArn"]
    made = elb.create_listener(
        LoadBalancerArn=balancer,
        Protocol="HTTP",
        Port=it.pick(80, twin=8080),
        DefaultActions=[{"Type": "forward", "TargetGroupArn": group}],
    )
    return Made(
        "aws_lb_listener",
        made["Listeners"][0]["ListenerArn"],
        f"""
        load_balancer_arn = "{balancer}"
        port              = "80"
        default_action {{
          type             = "forward"
          target_group_arn = "{group}"
        }}
    """,
    )


@pair(replace="container_definitions", peers_differ=True)
def task_definition(it: Subject) -> Made:
    variables = [{"name": "PORT", "value": "80"}, {"name": "MODE", "value": it.pick("live", twin="test")}]
    container = {"name": "web", "image": "nginx", "portMappings": [{"containerPort": 80}], "environment": variables}
    made = aws("ecs").register_task_definition(
        family=it.name,
        containerDefinitions=[container],
        networkMode="awsvpc",
        requiresCompatibilities=["FARGATE"],
        cpu="256",
        memory="512",
    )
    return Made(
        "aws_ecs_task_definition",
        made["taskDefinition"]["taskDefinitionArn"],
        f"""
        family                   = "{it.name}"
        network_mode             = "awsvpc"
        requires_compatibilities = ["FARGATE"]
        cpu                      = ".25 vCPU"
        memory                   = "0.5 GB"
        container_definitions = jsonencode([{{
          name         = "web"
          image        = "nginx"
          portMappings = [{{ containerPort = 80 }}]
          environment  = [{{ name = "MODE", value = "live" }}, {{ name = "PORT", value = "80" }}]
        }}])
    """,
    )


@pair(update="desired_count")
def service(it: Subject) -> Made:
    ecs = aws("ecs")
    ecs.create_cluster(clusterName=it.name)
    container = {"name": "web", "image": "nginx", "memory": 128}
    ecs.register_task_definition(family=it.name, containerDefinitions=[container], networkMode="awsvpc")
    group = new_security_group(it.name)
    ecs.create_service(
        cluster=it.name,
        serviceName="web",
        taskDefinition=it.name,
        desiredCount=it.pick(2, twin=3),
        networkConfiguration={"awsvpcConfiguration": {"subnets": [subnet("a")], "securityGroups": [group]}},
    )
    return Made(
        "aws_ecs_service",
        f"{it.name}/web",
        f"""
        name            = "web"
        cluster         = "{it.name}"
        task_definition = "{it.name}:1"
        desired_count   = 2
        network_configuration {{
          subnets         = ["{subnet("a")}"]
          security_groups = ["{group}"]
        }}
    """,
    )


@pair(update="comment")
def zone(it: Subject) -> Made:
    settings = {"Comment": it.pick("Shop", twin="Old shop")}
    made = aws("route53").create_hosted_zone(Name=f"{it.name}.test", CallerReference=it.name, HostedZoneConfig=settings)
    return Made(
        "aws_route53_zone",
        made["HostedZone"]["Id"].split("/")[-1],
        f"""
        name    = "{it.name}.test."
        comment = "Shop"
    """,
    )


@pair(update="records", peers_differ=True)
def record(it: Subject) -> Made:
    made = aws("route53").create_hosted_zone(Name=f"{it.name}.test", CallerReference=it.name)
    zone, name = made["HostedZone"]["Id"].split("/")[-1], f"www.{it.name}.test"
    values = [{"Value": it.pick("shop.example.com.", twin="blog.example.com.")}]
    entry = {"Name": name, "Type": "CNAME", "TTL": 300, "ResourceRecords": values}
    aws("route53").change_resource_record_sets(
        HostedZoneId=zone, ChangeBatch={"Changes": [{"Action": "CREATE", "ResourceRecordSet": entry}]}
    )
    return Made(
        "aws_route53_record",
        f"{zone}_{name}_CNAME",
        f"""
        zone_id = "{zone}"
        name    = "www"
        type    = "CNAME"
        ttl     = 300
        records = ["shop.example.com"]
    """,
    )
