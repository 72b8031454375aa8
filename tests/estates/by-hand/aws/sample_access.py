"""Identities, keys and secrets, made with boto3."""

from _sample import ACCOUNT, key, new_role, policy, trust
from byhand import Made, Subject, aws, pair


@pair(update="assume_role_policy")
def role(it: Subject) -> Made:
    document = trust(it.pick("ec2.amazonaws.com", twin="ecs-tasks.amazonaws.com"))
    aws("iam").create_role(RoleName=it.name, AssumeRolePolicyDocument=document)
    return Made(
        "aws_iam_role",
        it.name,
        f"""
        name = "{it.name}"
        assume_role_policy = jsonencode({{
          Version   = "2012-10-17"
          Statement = [{{
            Sid = "", Action = ["sts:AssumeRole"], Effect = "Allow", Principal = {{ Service = ["ec2.amazonaws.com"] }}
          }}]
        }})
    """,
    )


@pair(update="policy")
def managed_policy(it: Subject) -> Made:
    actions = ["s3:ListBucket", it.pick("s3:GetObject", twin="s3:PutObject")]
    document = policy({"Effect": "Allow", "Action": actions, "Resource": "*"})
    arn = aws("iam").create_policy(PolicyName=it.name, PolicyDocument=document)["Policy"]["Arn"]
    return Made(
        "aws_iam_policy",
        arn,
        f"""
        name   = "{it.name}"
        path   = "/"
        policy = data.aws_iam_policy_document.{it.snake}.json
    """,
        beside=f"""
        data "aws_iam_policy_document" "{it.snake}" {{
          statement {{
            actions   = ["s3:GetObject", "s3:ListBucket"]
            resources = ["*"]
          }}
        }}
    """,
    )


@pair(update="policy")
def inline_policy(it: Subject) -> Made:
    new_role(it.name)
    document = policy({"Effect": it.pick("Allow", twin="Deny"), "Action": ["logs:*"], "Resource": ["*"]})
    aws("iam").put_role_policy(RoleName=it.name, PolicyName="logs", PolicyDocument=document)
    return Made(
        "aws_iam_role_policy",
        f"{it.name}:logs",
        f"""
        name   = "logs"
        role   = "{it.name}"
        policy = jsonencode({{
          Version = "2012-10-17", Statement = {{ Effect = "Allow", Action = "logs:*", Resource = "*" }}
        }})
    """,
    )


@pair(update="path")
def user(it: Subject) -> Made:
    aws("iam").create_user(UserName=it.name, **it.pick({}, twin={"Path": "/robots/"}))
    return Made(
        "aws_iam_user",
        it.name,
        f"""
        name          = "{it.name}"
        force_destroy = true
    """,
    )


@pair(update="role")
def instance_profile(it: Subject) -> Made:
    new_role(it.name)
    aws("iam").create_instance_profile(InstanceProfileName=it.name)
    if not it.twin:
        aws("iam").add_role_to_instance_profile(InstanceProfileName=it.name, RoleName=it.name)
    return Made(
        "aws_iam_instance_profile",
        it.name,
        f"""
        name = "{it.name}"
        role = "{it.name}"
    """,
    )


@pair(update="enable_key_rotation")
def kms_key(it: Subject) -> Made:
    # AWS fills in the usage, and moto does not.
    identifier = aws("kms").create_key(Description="Orders", KeyUsage="ENCRYPT_DECRYPT")["KeyMetadata"]["KeyId"]
    if it.twin:
        aws("kms").enable_key_rotation(KeyId=identifier)
    return Made(
        "aws_kms_key",
        identifier,
        """
        description             = "Orders"
        key_usage               = "ENCRYPT_DECRYPT"
        deletion_window_in_days = 10
    """,
    )


@pair(update="target_key_id")
def kms_alias(it: Subject) -> Made:
    aws("kms").create_alias(AliasName=f"alias/{it.name}", TargetKeyId=key(it.pick("main", twin="other"))["KeyId"])
    return Made(
        "aws_kms_alias",
        f"alias/{it.name}",
        f"""
        name          = "alias/{it.name}"
        target_key_id = "{key("main")["Arn"]}"
    """,
    )


@pair(update="kms_key_id", peers_differ=True)
def secret(it: Subject) -> Made:
    made = aws("secretsmanager").create_secret(Name=it.name, KmsKeyId=key(it.pick("main", twin="other"))["Arn"])
    return Made(
        "aws_secretsmanager_secret",
        made["ARN"],
        f"""
        name                    = "{it.name}"
        kms_key_id              = "{key("main")["KeyId"]}"
        recovery_window_in_days = 7
    """,
    )


@pair(replace="secret_string")
def secret_version(it: Subject) -> Made:
    made = aws("secretsmanager").create_secret(Name=it.name, SecretString=it.pick("swordfish", twin="marlin"))
    return Made(
        "aws_secretsmanager_secret_version",
        f"{made['ARN']}|{made['VersionId']}",
        f"""
        secret_id     = "{it.name}"
        secret_string = "swordfish"
    """,
    )


@pair(update="value")
def parameter(it: Subject) -> Made:
    aws("ssm").put_parameter(Name=f"/shop/{it.name}", Type="SecureString", Value=it.pick("swordfish", twin="marlin"))
    return Made(
        "aws_ssm_parameter",
        f"/shop/{it.name}",
        f"""
        name  = "/shop/{it.name}"
        type  = "SecureString"
        tier  = "Standard"
        value = "swordfish"
    """,
    )


@pair(update="policy")
def bucket_policy(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name)
    principal = {"AWS": f"arn:aws:iam::{it.pick(ACCOUNT, twin='210987654321')}:root"}
    objects = f"arn:aws:s3:::{it.name}/*"
    document = policy({"Effect": "Allow", "Principal": principal, "Action": "s3:GetObject", "Resource": objects})
    aws("s3").put_bucket_policy(Bucket=it.name, Policy=document)
    return Made(
        "aws_s3_bucket_policy",
        it.name,
        f"""
        bucket = "{it.name}"
        policy = jsonencode({{
          Version   = "2012-10-17"
          Statement = [{{
            Effect = "Allow", Principal = {{ AWS = "{ACCOUNT}" }}, Action = "s3:GetObject", Resource = "{objects}"
          }}]
        }})
    """,
    )


@pair(replace="generate_secret")
def app_client(it: Subject) -> Made:
    pool = aws("cognito-idp").create_user_pool(PoolName=it.name)["UserPool"]["Id"]
    flows = ["ALLOW_USER_SRP_AUTH", "ALLOW_REFRESH_TOKEN_AUTH"]
    client = aws("cognito-idp").create_user_pool_client(
        UserPoolId=pool, ClientName="web", ExplicitAuthFlows=flows, **it.pick({}, twin={"GenerateSecret": True})
    )
    return Made(
        "aws_cognito_user_pool_client",
        f"{pool}/{client['UserPoolClient']['ClientId']}",
        f"""
        name                = "web"
        user_pool_id        = "{pool}"
        generate_secret     = false
        explicit_auth_flows = ["ALLOW_REFRESH_TOKEN_AUTH", "ALLOW_USER_SRP_AUTH"]
    """,
    )
