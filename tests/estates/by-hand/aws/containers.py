"""ECS, ECR and EFS."""

import json

from _network import new_group, new_key, subnets
from byhand import Made, Subject, aws, pair

CONTAINERS = [{"name": "web", "image": "web:1", "memory": 128, "essential": True}]


@pair(replace="cpu", peers_differ=True)
def task_size_in_words(it: Subject) -> Made:
    made = aws("ecs").register_task_definition(
        family=it.name, containerDefinitions=CONTAINERS, cpu=it.pick("512", twin="1024"), memory="2048"
    )
    body = f"""
        family                = "{it.name}"
        cpu                   = "0.5 vCPU"
        memory                = "2GB"
        container_definitions = jsonencode({json.dumps(CONTAINERS)})
    """
    return Made("aws_ecs_task_definition", made["taskDefinition"]["taskDefinitionArn"], body)


def service(it: Subject, revision: int, task_definition: str) -> Made:
    """The service runs one of two revisions of a family that has the subject's name."""
    ecs = aws("ecs")
    ecs.create_cluster(clusterName=it.name)
    made = [ecs.register_task_definition(family=it.name, containerDefinitions=CONTAINERS) for _ in range(2)]
    running = made[revision - 1]["taskDefinition"]["taskDefinitionArn"]
    subnet, group = subnets()[0], new_group(it.name)
    network = {"awsvpcConfiguration": {"subnets": [subnet], "securityGroups": [group], "assignPublicIp": "DISABLED"}}
    ecs.create_service(
        cluster=it.name, serviceName="web", taskDefinition=running, desiredCount=0, networkConfiguration=network
    )
    body = f"""
        name            = "web"
        cluster         = "{it.name}"
        task_definition = "{task_definition}"
        network_configuration {{
          subnets         = ["{subnet}"]
          security_groups = ["{group}"]
        }}
    """
    return Made("aws_ecs_service", None, body)


@pair(update="task_definition", peers_differ=True)
def family_without_revision(it: Subject) -> Made:
    return service(it, it.pick(2, twin=1), it.name)


@pair(update="task_definition", peers_differ=True)
def family_by_arn(it: Subject) -> Made:
    account = it.pick("123456789012", twin="210987654321")
    return service(it, 2, f"arn:aws:ecs:us-east-1:{account}:task-definition/{it.name}")


@pair(update="configuration")
def cluster_configuration(it: Subject) -> Made:
    live = it.pick({"configuration": {"executeCommandConfiguration": {"logging": "DEFAULT"}}}, twin={})
    aws("ecs").create_cluster(clusterName=it.name, **live)
    body = f"""
        name = "{it.name}"
        configuration {{
          execute_command_configuration {{ logging = "DEFAULT" }}
        }}
    """
    return Made("aws_ecs_cluster", None, body)


@pair(replace="encryption_configuration.kms_key", peers_differ=True)
def key_by_id(it: Subject) -> Made:
    key = new_key()
    encryption = {"encryptionType": "KMS", "kmsKey": it.pick(key, twin=new_key())}
    aws("ecr").create_repository(repositoryName=it.name, encryptionConfiguration=encryption)
    body = f"""
        name = "{it.name}"
        encryption_configuration {{
          encryption_type = "KMS"
          kms_key         = "{key.rpartition("/")[2]}"
        }}
    """
    return Made("aws_ecr_repository", it.name, body)


@pair(update="lifecycle_policy", peers_differ=True)
def transition_order(it: Subject) -> Made:
    efs = aws("efs")
    system = efs.create_file_system(CreationToken=it.name)["FileSystemId"]
    policies = [
        {"TransitionToPrimaryStorageClass": "AFTER_1_ACCESS"},
        {"TransitionToIA": it.pick("AFTER_30_DAYS", twin="AFTER_7_DAYS")},
    ]
    efs.put_lifecycle_configuration(FileSystemId=system, LifecyclePolicies=policies)
    body = """
        lifecycle_policy { transition_to_ia = "AFTER_30_DAYS" }
        lifecycle_policy { transition_to_primary_storage_class = "AFTER_1_ACCESS" }
    """
    return Made("aws_efs_file_system", system, body)
