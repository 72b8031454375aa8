"""ECS and EFS."""

import json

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
