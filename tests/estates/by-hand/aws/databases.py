"""RDS, DocumentDB, ElastiCache and the Database Migration Service."""

from typing import Any

from _network import subnets
from byhand import Made, Subject, aws, pair

PASSWORD = "a-long-lab-password"


def password(it: Subject) -> dict[str, Any]:
    """The twin's password is managed by AWS, so it cannot be the configured one."""
    return it.pick({"MasterUserPassword": PASSWORD}, twin={"ManageMasterUserPassword": True})


@pair(update="password_wo_version", notes={"password_wo_version": "assumed"})
def instance_write_only(it: Subject) -> Made:
    aws("rds").create_db_instance(
        DBInstanceIdentifier=it.name,
        Engine="postgres",
        DBInstanceClass="db.t3.micro",
        AllocatedStorage=20,
        MasterUsername="root",
        **password(it),
    )
    body = f"""
        identifier          = "{it.name}"
        engine              = "postgres"
        instance_class      = "db.t3.micro"
        allocated_storage   = 20
        username            = "root"
        password_wo         = "{PASSWORD}"
        password_wo_version = 1
    """
    return Made("aws_db_instance", None, body)


def cluster(it: Subject, settings: str, **options: Any) -> Made:
    options = options if "ManageMasterUserPassword" in options else {"MasterUserPassword": PASSWORD, **options}
    aws("rds").create_db_cluster(DBClusterIdentifier=it.name, Engine="aurora-mysql", MasterUsername="root", **options)
    body = f"""
        cluster_identifier         = "{it.name}"
        engine                     = "aurora-mysql"
        master_username            = "root"
        master_password_wo         = "{PASSWORD}"
        master_password_wo_version = 1
        {settings}

        # moto reports an empty one for every cluster, and AWS only for a serverless cluster.
        lifecycle {{ ignore_changes = [scaling_configuration] }}
    """
    return Made("aws_rds_cluster", it.name, body)


@pair(update="master_password_wo_version", notes={"master_password_wo_version": "assumed"})
def cluster_write_only(it: Subject) -> Made:
    return cluster(it, "", **password(it))


@pair(noted=("enable_local_write_forwarding", "unverified"), notes={"enable_local_write_forwarding": "unchecked"})
def write_forwarding(it: Subject) -> Made:
    """Neither forwards writes, and the twin's block asks for it. Nothing reports the setting."""
    return cluster(it, it.pick("", twin="enable_local_write_forwarding = true"))


@pair(replace="availability_zones", peers_differ=True)
def two_of_three_zones(it: Subject) -> Made:
    zones = [f"us-east-1{letter}" for letter in it.pick("abc", twin="acd")]
    return cluster(it, 'availability_zones = ["us-east-1a", "us-east-1b"]', AvailabilityZones=zones)


@pair(replace="db_subnet_group_name", peers_differ=True)
def name_in_capitals(it: Subject) -> Made:
    group = it.pick(it.name, twin=f"{it.name}-other")
    aws("rds").create_db_subnet_group(DBSubnetGroupName=group, DBSubnetGroupDescription="lab", SubnetIds=subnets())
    return cluster(it, f'db_subnet_group_name = "{it.name.upper()}"', DBSubnetGroupName=group)


@pair(update="master_password_wo_version", notes={"master_password_wo_version": "assumed"})
def document_write_only(it: Subject) -> Made:
    aws("docdb").create_db_cluster(DBClusterIdentifier=it.name, Engine="docdb", MasterUsername="root", **password(it))
    body = f"""
        cluster_identifier         = "{it.name}"
        master_username            = "root"
        master_password_wo         = "{PASSWORD}"
        master_password_wo_version = 1

        # moto reports one for every cluster, and AWS none for standard storage.
        lifecycle {{ ignore_changes = [storage_type] }}
    """
    return Made("aws_docdb_cluster", None, body)


@pair(update="parameter", peers_differ=True)
def apply_method(it: Subject) -> Made:
    rds = aws("rds")
    rds.create_db_cluster_parameter_group(
        DBClusterParameterGroupName=it.name, DBParameterGroupFamily="aurora-mysql8.0", Description="lab"
    )
    parameter = {"ParameterName": "wait_timeout", "ParameterValue": it.pick("60", twin="90")}
    rds.modify_db_cluster_parameter_group(
        DBClusterParameterGroupName=it.name, Parameters=[{**parameter, "ApplyMethod": "pending-reboot"}]
    )
    body = f"""
        name        = "{it.name}"
        family      = "aurora-mysql8.0"
        description = "lab"
        parameter {{
          name  = "wait_timeout"
          value = "60"
        }}
    """
    return Made("aws_rds_cluster_parameter_group", None, body)


@pair(update="auth_token", notes={"auth_token": "assumed"})
def group_with_a_token(it: Subject) -> Made:
    """The twin requires no token."""
    token: dict[str, Any] = it.pick({"AuthToken": PASSWORD}, twin={})
    aws("elasticache").create_replication_group(
        ReplicationGroupId=it.name,
        ReplicationGroupDescription="lab",
        Engine="redis",
        CacheNodeType="cache.t4g.micro",
        NumCacheClusters=1,
        TransitEncryptionEnabled=True,
        **token,
    )
    # moto names the group's member, but does not make it.
    aws("elasticache").create_cache_cluster(
        CacheClusterId=f"{it.name}-001",
        Engine="redis",
        EngineVersion="7.1.0",
        CacheNodeType="cache.t4g.micro",
        NumCacheNodes=1,
        TransitEncryptionEnabled=True,
        **token,
    )
    body = f"""
        replication_group_id       = "{it.name}"
        description                = "lab"
        node_type                  = "cache.t4g.micro"
        transit_encryption_enabled = true
        auth_token                 = "{PASSWORD}"
    """
    return Made("aws_elasticache_replication_group", None, body)


def user(it: Subject, settings: str, **authentication: Any) -> Made:
    access = "on ~* +@all"
    aws("elasticache").create_user(
        UserId=it.name, UserName=it.name, Engine="redis", AccessString=access, **authentication
    )
    body = f"""
        user_id       = "{it.name}"
        user_name     = "{it.name}"
        engine        = "redis"
        access_string = "{access}"
        {settings}
    """
    return Made("aws_elasticache_user", None, body)


@pair(update="passwords_wo_version", notes={"passwords_wo_version": "assumed"})
def user_write_only(it: Subject) -> Made:
    authentication: dict[str, Any] = it.pick({"Passwords": [PASSWORD]}, twin={"NoPasswordRequired": True})
    return user(it, f'passwords_wo = "{PASSWORD}"\npasswords_wo_version = 1', **authentication)


@pair(update="passwords", notes={"passwords": "assumed"})
def user_second_password(it: Subject) -> Made:
    return user(it, f'passwords = ["{PASSWORD}"]', Passwords=it.pick([PASSWORD], twin=[PASSWORD, f"{PASSWORD}-2"]))


@pair(update="date_partition_enabled", notes={"date_partition_enabled": "directive"})
def target_setting_on_a_source(it: Subject) -> Made:
    """The twin is a target, so the setting counts, and it is off."""
    kind, role = it.pick("source", twin="target"), "arn:aws:iam::123456789012:role/migration"
    settings = {
        "BucketName": "exports",
        "ServiceAccessRoleArn": role,
        "ExternalTableDefinition": '{"TableCount":"0"}',
        "CsvDelimiter": ",",
        "CsvRowDelimiter": "\\n",
        "EnableStatistics": True,
        "Rfc4180": True,
    }
    aws("dms").create_endpoint(EndpointIdentifier=it.name, EndpointType=kind, EngineName="s3", S3Settings=settings)
    body = f"""
        endpoint_id               = "{it.name}"
        endpoint_type             = "{kind}"
        bucket_name               = "exports"
        service_access_role_arn   = "{role}"
        external_table_definition = jsonencode({{ TableCount = "0" }})
        date_partition_enabled    = true
    """
    return Made("aws_dms_s3_endpoint", it.name, body)
