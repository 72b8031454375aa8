"""Supporting objects that several pairs need."""

from functools import cache

from byhand import aws

IMAGE = "ami-12c6146b"


@cache
def subnets() -> list[str]:
    """Two subnets of the default VPC, in different zones."""
    found = aws("ec2").describe_subnets(Filters=[{"Name": "default-for-az", "Values": ["true"]}])
    return [subnet["SubnetId"] for subnet in found["Subnets"][:2]]


@cache
def default_vpc() -> str:
    return str(aws("ec2").describe_subnets(SubnetIds=subnets())["Subnets"][0]["VpcId"])


def new_vpc() -> str:
    return str(aws("ec2").create_vpc(CidrBlock="10.0.0.0/16")["Vpc"]["VpcId"])


def new_group(name: str, vpc: str | None = None) -> str:
    made = aws("ec2").create_security_group(GroupName=name, Description="lab", VpcId=vpc or default_vpc())
    return str(made["GroupId"])


def new_key() -> str:
    """The ARN of a new KMS key."""
    return str(aws("kms").create_key()["KeyMetadata"]["Arn"])
