"""Buckets, tables, databases and volumes, made with boto3."""

from _sample import key, subnet
from byhand import Made, Subject, aws, pair


@pair(update="tags")
def bucket(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name)
    if it.twin:
        aws("s3").put_bucket_tagging(Bucket=it.name, Tagging={"TagSet": [{"Key": "Team", "Value": "web"}]})
    return Made("aws_s3_bucket", it.name, f'bucket = "{it.name}"')


@pair(update="versioning_configuration.status", peers_differ=True)
def versioning(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name)
    status = {"Status": it.pick("Enabled", twin="Suspended")}
    aws("s3").put_bucket_versioning(Bucket=it.name, VersioningConfiguration=status)
    return Made(
        "aws_s3_bucket_versioning",
        it.name,
        f"""
        bucket = "{it.name}"
        versioning_configuration {{
          status     = "Enabled"
          mfa_delete = "Disabled"
        }}
    """,
    )


@pair(update="rule.expiration.days", peers_differ=True)
def lifecycle(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name)
    rules = [
        {"ID": "tmp", "Status": "Enabled", "Filter": {"Prefix": "tmp/"}, "Expiration": {"Days": it.pick(7, twin=1)}},
        {"ID": "all", "Status": "Enabled", "Filter": {"Prefix": ""}, "Expiration": {"Days": 365}},
    ]
    aws("s3").put_bucket_lifecycle_configuration(Bucket=it.name, LifecycleConfiguration={"Rules": rules})
    return Made(
        "aws_s3_bucket_lifecycle_configuration",
        it.name,
        f"""
        bucket = "{it.name}"
        rule {{
          id     = "all"
          status = "Enabled"
          filter {{}}
          expiration {{ days = 365 }}
        }}
        rule {{
          id     = "tmp"
          status = "Enabled"
          filter {{ prefix = "tmp/" }}
          expiration {{ days = 7 }}
        }}
    """,
    )


@pair(update="rule.apply_server_side_encryption_by_default.sse_algorithm")
def encryption(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name)
    rule = {"ApplyServerSideEncryptionByDefault": {"SSEAlgorithm": it.pick("AES256", twin="aws:kms")}}
    aws("s3").put_bucket_encryption(Bucket=it.name, ServerSideEncryptionConfiguration={"Rules": [rule]})
    return Made(
        "aws_s3_bucket_server_side_encryption_configuration",
        it.name,
        f"""
        bucket = "{it.name}"
        rule {{
          apply_server_side_encryption_by_default {{ sse_algorithm = "AES256" }}
        }}
    """,
    )


@pair(update="content")
def s3_object(it: Subject) -> Made:
    aws("s3").create_bucket(Bucket=it.name)
    body = it.pick("User-agent: *\n", twin="Disallow: /\n")
    aws("s3").put_object(Bucket=it.name, Key="robots.txt", Body=body, ContentType="text/plain")
    return Made(
        "aws_s3_object",
        f"{it.name}/robots.txt",
        f"""
        bucket       = "{it.name}"
        key          = "robots.txt"
        content      = "User-agent: *\\n"
        content_type = "text/plain"
    """,
    )


@pair(replace="range_key")
def table(it: Subject) -> Made:
    sort = it.pick("placed", twin="shipped")
    aws("dynamodb").create_table(
        TableName=it.name,
        BillingMode="PAY_PER_REQUEST",
        KeySchema=[{"AttributeName": "customer", "KeyType": "HASH"}, {"AttributeName": sort, "KeyType": "RANGE"}],
        AttributeDefinitions=[{"AttributeName": name, "AttributeType": "S"} for name in (sort, "customer")],
    )
    return Made(
        "aws_dynamodb_table",
        it.name,
        f"""
        name         = "{it.name}"
        billing_mode = "PAY_PER_REQUEST"
        table_class  = "STANDARD"
        hash_key     = "customer"
        range_key    = "placed"
        attribute {{
          name = "customer"
          type = "S"
        }}
        attribute {{
          name = "placed"
          type = "S"
        }}
        point_in_time_recovery {{ enabled = false }}
        server_side_encryption {{ enabled = false }}
    """,
    )


@pair(replace="storage_encrypted", notes={"password": "assumed"})
def database(it: Subject) -> Made:
    aws("rds").create_db_instance(
        DBInstanceIdentifier=it.name,
        Engine="postgres",
        EngineVersion="16.3",
        DBInstanceClass="db.t4g.micro",
        AllocatedStorage=20,
        MasterUsername="shop",
        MasterUserPassword="correct-horse",
        PreferredMaintenanceWindow="sun:05:00-sun:06:00",
        **it.pick({}, twin={"StorageEncrypted": True}),
    )
    return Made(
        "aws_db_instance",
        it.name,
        f"""
        identifier          = "{it.name}"
        engine              = "postgres"
        engine_version      = "16"
        instance_class      = "db.t4g.micro"
        allocated_storage   = 20
        username            = "shop"
        password            = "correct-horse"
        maintenance_window  = "Sun:05:00-Sun:06:00"
        skip_final_snapshot = true
    """,
    )


@pair(update="subnet_ids")
def subnet_group(it: Subject) -> Made:
    subnets = [subnet(zone) for zone in it.pick("ba", twin="ca")]
    aws("rds").create_db_subnet_group(DBSubnetGroupName=it.name, DBSubnetGroupDescription="Private", SubnetIds=subnets)
    return Made(
        "aws_db_subnet_group",
        it.name,
        f"""
        name        = "{it.name}"
        description = "Private"
        subnet_ids  = ["{subnet("a")}", "{subnet("b")}"]
    """,
    )


@pair(replace="kms_key_id")
def volume(it: Subject) -> Made:
    arn = key(it.pick("main", twin="other"))["Arn"]
    made = aws("ec2").create_volume(AvailabilityZone="us-east-1a", Size=50, Encrypted=True, KmsKeyId=arn)
    return Made(
        "aws_ebs_volume",
        made["VolumeId"],
        f"""
        availability_zone = "us-east-1a"
        size              = 50
        encrypted         = true
        kms_key_id        = "{key("main")["Arn"]}"
    """,
    )


@pair(replace="encrypted")
def file_system(it: Subject) -> Made:
    made = aws("efs").create_file_system(CreationToken=it.name, Encrypted=not it.twin)
    return Made("aws_efs_file_system", made["FileSystemId"], "encrypted = true")


@pair(update="image_tag_mutability")
def repository(it: Subject) -> Made:
    aws("ecr").create_repository(repositoryName=it.name, **it.pick({}, twin={"imageTagMutability": "IMMUTABLE"}))
    return Made(
        "aws_ecr_repository",
        it.name,
        f"""
        name = "{it.name}"
        encryption_configuration {{ encryption_type = "AES256" }}
        image_scanning_configuration {{ scan_on_push = false }}
    """,
    )
