"""What several objects of the sample stand on. Each is made once."""

import io
import json
import zipfile
from functools import cache
from typing import Any

from byhand import aws

ACCOUNT = "123456789012"


def policy(*statements: dict[str, Any]) -> str:
    return json.dumps({"Version": "2012-10-17", "Statement": statements}, indent=4)


def trust(service: str) -> str:
    return policy({"Effect": "Allow", "Principal": {"Service": service}, "Action": "sts:AssumeRole"})


def new_role(name: str, service: str = "lambda.amazonaws.com") -> str:
    return str(aws("iam").create_role(RoleName=name, AssumeRolePolicyDocument=trust(service))["Role"]["Arn"])


@cache
def role() -> str:
    return new_role("sample-worker")


def new_vpc() -> str:
    return str(aws("ec2").create_vpc(CidrBlock="10.40.0.0/16")["Vpc"]["VpcId"])


vpc = cache(new_vpc)


@cache
def subnet(zone: str) -> str:
    block = f"10.40.{'abc'.index(zone)}.0/24"
    made = aws("ec2").create_subnet(VpcId=vpc(), CidrBlock=block, AvailabilityZone=f"us-east-1{zone}")
    return str(made["Subnet"]["SubnetId"])


def new_security_group(name: str) -> str:
    return str(aws("ec2").create_security_group(GroupName=name, Description="Web servers", VpcId=vpc())["GroupId"])


@cache
def image() -> str:
    return str(aws("ec2").describe_images(Owners=["amazon"])["Images"][0]["ImageId"])


@cache
def key(alias: str) -> dict[str, str]:
    made: dict[str, str] = aws("kms").create_key()["KeyMetadata"]
    aws("kms").create_alias(AliasName=f"alias/sample-{alias}", TargetKeyId=made["KeyId"])
    return made


def new_function(name: str, **options: Any) -> str:
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as files:
        files.writestr(zipfile.ZipInfo("app.py"), "def handler(event, context): return event\n")
    aws("s3").create_bucket(Bucket="sample-code")
    aws("s3").put_object(Bucket="sample-code", Key="app.zip", Body=archive.getvalue())
    code = {"S3Bucket": "sample-code", "S3Key": "app.zip"}
    made = aws("lambda").create_function(
        FunctionName=name, Runtime="python3.12", Role=role(), Handler="app.handler", Code=code, **options
    )
    return str(made["FunctionArn"])


def new_queue(name: str) -> tuple[str, str]:
    """The URL and the ARN."""
    return aws("sqs").create_queue(QueueName=name)["QueueUrl"], f"arn:aws:sqs:us-east-1:{ACCOUNT}:{name}"
