"""Experiments on the directives of the compute, network and database rules."""

from _network import IMAGE, new_vpc, subnets
from byhand import Applied, Subject, aws, directive


def new_volume() -> str:
    return str(aws("ec2").create_volume(AvailabilityZone="us-east-1a", Size=1)["VolumeId"])


def new_instance() -> str:
    made = aws("ec2").run_instances(ImageId=IMAGE, MinCount=1, MaxCount=1, Placement={"AvailabilityZone": "us-east-1a"})
    return str(made["Instances"][0]["InstanceId"])


@directive("permanent_restore", temporary_restore_days=(1, 2))
def snapshot(it: Subject) -> Applied:
    return Applied("aws_ebs_snapshot", f'volume_id = "{new_volume()}"')


@directive("force_detach", "skip_destroy", "stop_instance_before_detaching")
def volume_attachment(it: Subject) -> Applied:
    body = f'device_name = "/dev/sdh"\nvolume_id = "{new_volume()}"\ninstance_id = "{new_instance()}"'
    return Applied("aws_volume_attachment", body)


@directive("force")
def instance_state(it: Subject) -> Applied:
    return Applied("aws_ec2_instance_state", f'instance_id = "{new_instance()}"\nstate = "running"')


@directive("private_ip_list_enabled", "ipv6_address_list_enabled")
def network_interface(it: Subject) -> Applied:
    return Applied("aws_network_interface", f'subnet_id = "{subnets()[0]}"')


@directive("revoke_rules_on_delete")
def default_security_group(it: Subject) -> Applied:
    return Applied("aws_default_security_group", f'vpc_id = "{new_vpc()}"')


@directive("skip_destroy")
def option_group(it: Subject) -> Applied:
    return Applied("aws_db_option_group", f'name = "{it.name}"\nengine_name = "mysql"\nmajor_engine_version = "8.0"')


@directive(triggers=({"run": "1"}, {"run": "2"}), resends=True)
def health_check(it: Subject) -> Applied:
    return Applied(
        "aws_route53_health_check", 'type = "TCP"\nip_address = "192.0.2.1"\nport = 80\nrequest_interval = 30'
    )
