"""Secrets, parameters and KMS keys, each of which has a name or an ID as well as an ARN."""

import json
from typing import Any

from byhand import Made, Subject, aws, pair


def key() -> Any:
    return aws("kms").create_key()["KeyMetadata"]


def key_and_live_key(it: Subject) -> tuple[Any, Any]:
    """The key that the block names, and the one that the object has."""
    named = key()
    return named, key() if it.twin else named


@pair(replace="secret_id")
def version_by_name(it: Subject) -> Made:
    made = aws("secretsmanager").create_secret(Name=f"app/{it.name}" + it.pick("", twin="-old"), SecretString="lab")
    body = f'secret_id = "app/{it.name}"\nsecret_string = "lab"'
    return Made("aws_secretsmanager_secret_version", f"{made['ARN']}|{made['VersionId']}", body)


@pair(replace="secret_string")
def version_by_arn(it: Subject) -> Made:
    made = aws("secretsmanager").create_secret(Name=it.name, SecretString=it.pick("lab", twin="other"))
    body = f'secret_id = "{made["ARN"]}"\nsecret_string = "lab"'
    return Made("aws_secretsmanager_secret_version", f"{it.name}|{made['VersionId']}", body)


@pair(update="rotation_rules.automatically_after_days", peers_differ=True)
def rotation_by_name(it: Subject) -> Made:
    arn = aws("secretsmanager").create_secret(Name=it.name, SecretString="lab")["ARN"]
    aws("secretsmanager").rotate_secret(SecretId=arn, RotationRules={"AutomaticallyAfterDays": it.pick(7, twin=30)})
    body = f'secret_id = "{it.name}"\nrotation_rules {{ automatically_after_days = 7 }}'
    return Made("aws_secretsmanager_secret_rotation", arn, body)


@pair(update="kms_key_id", peers_differ=True)
def secret_key_by_id(it: Subject) -> Made:
    named, live = key_and_live_key(it)
    arn = aws("secretsmanager").create_secret(Name=it.name, KmsKeyId=live["Arn"])["ARN"]
    return Made("aws_secretsmanager_secret", arn, f'name = "{it.name}"\nkms_key_id = "{named["KeyId"]}"')


@pair(update="kms_master_key_id", peers_differ=True)
def topic_key_by_arn(it: Subject) -> Made:
    named, live = key_and_live_key(it)
    arn = aws("sns").create_topic(Name=it.name, Attributes={"KmsMasterKeyId": live["KeyId"]})["TopicArn"]
    return Made("aws_sns_topic", arn, f'name = "{it.name}"\nkms_master_key_id = "{named["Arn"]}"')


@pair(replace="key_id")
def grant_by_arn(it: Subject) -> Made:
    named, live = key_and_live_key(it)
    role = "arn:aws:iam::123456789012:role/reader"
    grant = aws("kms").create_grant(KeyId=live["KeyId"], GranteePrincipal=role, Operations=["Decrypt"])["GrantId"]
    body = f'key_id = "{named["Arn"]}"\ngrantee_principal = "{role}"\noperations = ["Decrypt"]'
    return Made("aws_kms_grant", f"{live['KeyId']}:{grant}", body)


@pair(update="key_id", peers_differ=True)
def key_policy_by_arn(it: Subject) -> Made:
    named, live = key_and_live_key(it)
    policy = aws("kms").get_key_policy(KeyId=live["KeyId"], PolicyName="default")["Policy"]
    return Made("aws_kms_key_policy", live["KeyId"], f'key_id = "{named["Arn"]}"\npolicy = {json.dumps(policy)}')
