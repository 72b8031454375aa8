"""Instances, volumes, launch templates and Auto Scaling."""

from typing import Any

from _network import IMAGE, new_group, new_key, new_vpc, subnets
from byhand import Made, Subject, aws, pair


@pair(update="update_default_version")
def default_version(it: Subject) -> Made:
    ec2 = aws("ec2")
    made = ec2.create_launch_template(
        LaunchTemplateName=it.name, LaunchTemplateData={"InstanceType": it.pick("t3.large", twin="t3.micro")}
    )
    template = made["LaunchTemplate"]["LaunchTemplateId"]
    if it.twin:
        ec2.create_launch_template_version(LaunchTemplateId=template, LaunchTemplateData={"InstanceType": "t3.large"})
    body = f"""
        name                   = "{it.name}"
        instance_type          = "t3.large"
        update_default_version = true
    """
    return Made("aws_launch_template", template, body)


@pair(update="tag_specifications", peers_differ=True)
def tag_order(it: Subject) -> Made:
    teams = {"volume": it.pick("disks", twin="web"), "instance": it.pick("web", twin="disks")}
    tags = [{"ResourceType": kind, "Tags": [{"Key": "team", "Value": team}]} for kind, team in teams.items()]
    made = aws("ec2").create_launch_template(LaunchTemplateName=it.name, LaunchTemplateData={"TagSpecifications": tags})
    body = f"""
        name = "{it.name}"
        tag_specifications {{
          resource_type = "instance"
          tags          = {{ team = "web" }}
        }}
        tag_specifications {{
          resource_type = "volume"
          tags          = {{ team = "disks" }}
        }}
    """
    return Made("aws_launch_template", made["LaunchTemplate"]["LaunchTemplateId"], body)


def launch(**options: Any) -> str:
    made = aws("ec2").run_instances(ImageId=IMAGE, InstanceType="m5.large", MinCount=1, MaxCount=1, **options)
    return str(made["Instances"][0]["InstanceId"])


def instance(identifier: str, setting: str) -> Made:
    return Made("aws_instance", identifier, f'ami = "{IMAGE}"\ninstance_type = "m5.large"\n{setting}')


def private_subnet(vpc: str) -> str:
    return str(aws("ec2").create_subnet(VpcId=vpc, CidrBlock="10.0.1.0/24")["Subnet"]["SubnetId"])


@pair(replace="security_groups", peers_differ=True)
def groups_by_id(it: Subject) -> Made:
    vpc = new_vpc()
    wanted, other = new_group("wanted", vpc), new_group("other", vpc)
    made = launch(SubnetId=private_subnet(vpc), SecurityGroupIds=[it.pick(wanted, twin=other)])
    return instance(made, f'security_groups = ["{wanted}"]')


@pair(replace="associate_public_ip_address", peers_differ=True)
def elastic_address(it: Subject) -> Made:
    ec2 = aws("ec2")
    made = launch(SubnetId=it.pick(private_subnet(new_vpc()), twin=subnets()[0]))
    if not it.twin:
        ec2.associate_address(InstanceId=made, AllocationId=ec2.allocate_address(Domain="vpc")["AllocationId"])
    return instance(made, "associate_public_ip_address = false")


@pair(replace="kms_key_id", peers_differ=True)
def key_by_alias(it: Subject) -> Made:
    key = new_key()
    aws("kms").create_alias(AliasName=f"alias/{it.name}", TargetKeyId=key)
    made = aws("ec2").create_volume(
        AvailabilityZone="us-east-1a", Size=8, Encrypted=True, KmsKeyId=it.pick(key, twin=new_key())
    )
    body = f"""
        availability_zone = "us-east-1a"
        size              = 8
        encrypted         = true
        kms_key_id        = "{key.partition(":key/")[0]}:alias/{it.name}"
    """
    return Made("aws_ebs_volume", made["VolumeId"], body)


@pair(replace="spot_price", peers_differ=True)
def spot_price(it: Subject) -> Made:
    aws("autoscaling").create_launch_configuration(
        LaunchConfigurationName=it.name,
        ImageId=IMAGE,
        InstanceType="m5.large",
        InstanceMonitoring={"Enabled": True},
        SpotPrice=it.pick("0.050", twin="0.5"),
    )
    body = f"""
        name          = "{it.name}"
        image_id      = "{IMAGE}"
        instance_type = "m5.large"
        spot_price    = "0.05"
    """
    return Made("aws_launch_configuration", it.name, body)


@pair(replace="account_id")
def volume_permission(it: Subject) -> Made:
    """The type has no importer, and its Read looks only at the ID."""
    ec2, account = aws("ec2"), it.pick("111111111111", twin="222222222222")
    volume = ec2.create_volume(AvailabilityZone="us-east-1a", Size=8)["VolumeId"]
    snapshot = ec2.create_snapshot(VolumeId=volume)["SnapshotId"]
    ec2.modify_snapshot_attribute(
        SnapshotId=snapshot, Attribute="createVolumePermission", OperationType="add", UserIds=[account]
    )
    body = f"""
        snapshot_id = "{snapshot}"
        account_id  = "111111111111"
    """
    return Made("aws_snapshot_create_volume_permission", it.pick(None, twin=f"{snapshot}-{account}"), body)


@pair(update="description", notes={"source_ami_id": "assumed"})
def image_copy(it: Subject) -> Made:
    """The type has no importer."""
    made = aws("ec2").copy_image(
        Name=it.name, SourceImageId=IMAGE, SourceRegion="us-east-1", Description=it.pick("base", twin="old")
    )
    body = f"""
        name              = "{it.name}"
        description       = "base"
        source_ami_id     = "{IMAGE}"
        source_ami_region = "us-east-1"
    """
    return Made("aws_ami_copy", made["ImageId"], body)


@pair(update="schedule")
def scheduled_action(it: Subject) -> Made:
    """The type has no importer."""
    target = {
        "ServiceNamespace": "dynamodb",
        "ResourceId": f"table/{it.name}",
        "ScalableDimension": "dynamodb:table:ReadCapacityUnits",
    }
    scaling = aws("application-autoscaling")
    scaling.register_scalable_target(**target, MinCapacity=1, MaxCapacity=9)
    scaling.put_scheduled_action(
        **target,
        ScheduledActionName=it.name,
        Schedule=it.pick("rate(1 day)", twin="rate(2 days)"),
        Timezone="UTC",
        ScalableTargetAction={"MinCapacity": 2, "MaxCapacity": 4},
    )
    body = f"""
        name               = "{it.name}"
        service_namespace  = "dynamodb"
        resource_id        = "table/{it.name}"
        scalable_dimension = "dynamodb:table:ReadCapacityUnits"
        schedule           = "rate(1 day)"
        scalable_target_action {{
          min_capacity = 2
          max_capacity = 4
        }}
    """
    return Made("aws_appautoscaling_scheduled_action", None, body)
