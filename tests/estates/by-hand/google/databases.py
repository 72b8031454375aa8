"""Cloud SQL, Spanner, BigQuery and Datastream."""

from typing import Any

from _project import LOCATION, PROJECT, REGION, put
from byhand import Made, Subject, pair

SETTINGS = {
    "tier": "db-g1-small",
    "activationPolicy": "ALWAYS",
    "availabilityType": "ZONAL",
    "pricingPlan": "PER_USE",
    "storageAutoResize": True,
}


def sql(it: Subject, body: str = "", settings: dict[str, Any] | None = None, **fields: Any) -> Made:
    path = put(
        "sql",
        f"projects/{PROJECT}/instances/{it.name}",
        region=REGION,
        databaseVersion="MYSQL_8_0",
        settings=SETTINGS | (settings or {}),
        **fields,
    )
    block = f'''
        name             = "{it.name}"
        database_version = "MYSQL_8_0"
        settings {{
          tier = "db-g1-small"
        }}
        {body}
    '''
    return Made("google_sql_database_instance", path, block)


def user(it: Subject, body: str, settings: dict[str, Any] | None = None, **fields: Any) -> Made:
    put("sql", f"{sql(it, settings=settings).id}/users/app", host="%", **fields)
    block = f'project = "{PROJECT}"\n instance = "{it.name}"\n name = "app"\n host = "%"\n {body}'
    return Made("google_sql_user", it.pick(None, twin=f"{PROJECT}/{it.name}/%/app"), block)


@pair(update="settings.tier", notes={"restore_backup_context": "assumed"})
def restored(it: Subject) -> Made:
    tier = {"tier": it.pick("db-g1-small", twin="db-f1-micro")}
    return sql(it, "restore_backup_context {\n backup_run_id = 17\n }", tier)


@pair(
    replace="replica_configuration.failover_target",
    notes={"replica_configuration.username": "assumed"},
)
def external_replica(it: Subject) -> Made:
    body = """
        master_instance_name = "on-premises"
        replica_configuration {
          username                  = "replicator"
          password                  = "lab-only-lantern"
          connect_retry_interval    = 30
          verify_server_certificate = true
        }
    """
    return sql(
        it,
        body,
        masterInstanceName=f"{PROJECT}:on-premises",
        replicaConfiguration={"failoverTarget": it.twin},
    )


@pair(replace="type", notes={"password": "assumed"})
def user_password(it: Subject) -> Made:
    return user(
        it,
        'password = "lab-only-lantern"',
        **it.pick({}, twin={"type": "CLOUD_IAM_USER"}),
    )


@pair(noted=("name", "unchecked"))
def user_when_stopped(it: Subject) -> Made:
    return user(it, "", {"activationPolicy": it.pick("ALWAYS", twin="NEVER")})


@pair(noted=("ddl", "unverified"), assume=["ddl"])
def spanner_ddl(it: Subject) -> Made:
    path = f"projects/{PROJECT}/instances/main/databases/{it.name}"
    put("spanner", path, name=path, state="READY")
    block = f'instance = "main"\n name = "{it.name}"\n ddl = ["CREATE TABLE t (id INT64) PRIMARY KEY (id)"]'
    return Made("google_spanner_database", None, block)


@pair(update="time_partitioning.require_partition_filter")
def partition_filter(it: Subject) -> Made:
    dataset = put("bigquery", f"projects/{PROJECT}/datasets/{it.snake}", location="EU")
    path = put(
        "bigquery",
        f"{dataset}/tables/events",
        tableReference={"datasetId": it.snake, "tableId": "events"},
        timePartitioning={"type": "DAY", "requirePartitionFilter": not it.twin},
        requirePartitionFilter=not it.twin,
    )
    block = f'''
        dataset_id = "{it.snake}"
        table_id   = "events"
        time_partitioning {{
          type                     = "DAY"
          require_partition_filter = true
        }}
    '''
    return Made("google_bigquery_table", path, block)


@pair(
    replace="mongodb_profile.ssl_config.client_key",
    notes={"mongodb_profile.ssl_config.client_key": "assumed"},
)
def datastream_key(it: Subject) -> Made:
    profile = {
        "username": "reader",
        "hostAddresses": [{"hostname": "db.example.com"}],
        "standardConnectionFormat": {"directConnection": True},
        "sslConfig": {"caCertificateSet": True, "clientKeySet": not it.twin},
    }
    path = put(
        "datastream",
        f"{LOCATION}/connectionProfiles/{it.name}",
        displayName="Shop",
        mongodbProfile=profile,
    )
    block = f'''
        connection_profile_id = "{it.name}"
        location              = "{REGION}"
        display_name          = "Shop"
        mongodb_profile {{
          username = "reader"
          host_addresses {{
            hostname = "db.example.com"
          }}
          standard_connection_format {{
            direct_connection = true
          }}
          ssl_config {{
            ca_certificate = "lab-only-authority"
            client_key     = "lab-only-key"
          }}
        }}
    '''
    return Made("google_datastream_connection_profile", path, block)


@pair(noted=("host", "unchecked"))
def user_without_host(it: Subject) -> Made:
    put("sql", f"{sql(it).id}/users/app", host=it.pick("%", twin="10.0.0.1"))
    return Made("google_sql_user", None, f'project = "{PROJECT}"\n instance = "{it.name}"\n name = "app"')
