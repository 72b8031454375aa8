"""Kubernetes Engine: clusters and node pools."""

from typing import Any

from _project import LOCATION, PROJECT, REGION, put
from byhand import Made, Subject, pair

NODES = {"machineType": "e2-medium", "metadata": {"disable-legacy-endpoints": "true"}}
TAINT = 'node_config {\n taint {\n key = "team"\n value = "search"\n effect = "NO_SCHEDULE"\n }\n }'


def cluster(it: Subject, body: str = "", **fields: Any) -> Made:
    defaults = {
        "location": REGION,
        "status": "RUNNING",
        "currentMasterVersion": "1.31.4-gke.1200",
        "legacyAbac": {},
        "shieldedNodes": {"enabled": True},
        "networkConfig": {"network": f"projects/{PROJECT}/global/networks/default"},
    }
    path = put("container", f"{LOCATION}/clusters/{it.name}", **defaults | fields)
    return Made(
        "google_container_cluster",
        path,
        f'name = "{it.name}"\n location = "{REGION}"\n {body}',
    )


def pool(it: Subject, body: str, name: str = "work", parent: str | None = None, **fields: Any) -> Made:
    defaults = {"status": "RUNNING", "version": "1.31.4-gke.1200", "config": NODES}
    path = put("container", f"{cluster(it).id}/nodePools/{name}", **defaults | fields)
    return Made("google_container_node_pool", path, f'cluster = "{parent or it.name}"\n {body}')


def tainted(*taints: tuple[str, str]) -> dict[str, Any]:
    return NODES | {"taints": [{"key": key, "value": value, "effect": "NO_SCHEDULE"} for key, value in taints]}


@pair(update="min_master_version")
def upgraded_master(it: Subject) -> Made:
    version = it.pick("1.31.4-gke.1200", twin="1.9.7-gke.11")
    return cluster(it, 'min_master_version = "1.29"', currentMasterVersion=version)


@pair(noted=("remove_default_node_pool", "unverified"))
def default_pool(it: Subject) -> Made:
    pools = [{"name": it.pick("work", twin="default-pool"), "config": NODES}]
    return cluster(
        it,
        "remove_default_node_pool = true\n initial_node_count = 1",
        initialNodeCount=1,
        nodePools=pools,
    )


@pair(replace="initial_node_count", peers_differ=True)
def initial_count(it: Subject) -> Made:
    pools = [
        {
            "name": "default-pool",
            "initialNodeCount": it.pick(3, twin=5),
            "config": NODES,
        }
    ]
    return cluster(it, "initial_node_count = 3", nodePools=pools)


@pair(noted=("resource_labels", "unchecked"))
def cluster_labels(it: Subject) -> Made:
    labels = {"team": "search"} | it.pick({}, twin={"owner": "ana"})
    return cluster(it, 'resource_labels = { team = "search" }', resourceLabels=labels)


@pair(replace="name_prefix")
def pool_prefix(it: Subject) -> Made:
    return pool(it, 'name_prefix = "work-"', name=it.pick("work-2026", twin="batch-2026"))


@pair(replace="cluster")
def pool_cluster_id(it: Subject) -> Made:
    return pool(
        it,
        'name = "work"',
        parent=f"{LOCATION}/clusters/{it.pick(it.name, twin='other')}",
    )


@pair(
    replace="network_config.pod_range",
    notes={"network_config.create_pod_range": "assumed"},
)
def pod_range(it: Subject) -> Made:
    body = 'name = "work"\n network_config {\n create_pod_range = true\n pod_range = "pods"\n }'
    return pool(it, body, networkConfig={"podRange": it.pick("pods", twin="other")})


@pair(update="node_config.taint")
def taint(it: Subject) -> Made:
    return pool(
        it,
        f'name = "work"\n {TAINT}',
        config=tainted(("team", it.pick("search", twin="ads"))),
    )


@pair(noted=("node_config.taint", "unchecked"))
def extra_taint(it: Subject) -> Made:
    config = tainted(("team", "search"), (it.pick("nvidia.com/gpu", twin="batch"), "present"))
    return pool(it, f'name = "work"\n {TAINT}', config=config)


@pair(replace="node_config.metadata", peers_differ=True)
def node_metadata(it: Subject) -> Made:
    config = NODES | {
        "metadata": {
            "disable-legacy-endpoints": "true",
            "role": it.pick("web", twin="db"),
        }
    }
    return pool(
        it,
        'name = "work"\n node_config {\n metadata = { role = "web" }\n }',
        config=config,
    )


@pair(update="version", peers_differ=True)
def pool_version(it: Subject) -> Made:
    return pool(
        it,
        'name = "work"\n version = "1.3"',
        version=it.pick("1.3.4-gke.1", twin="1.31.4-gke.1"),
    )
