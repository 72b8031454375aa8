"""Types that are adopted from their blocks."""

from _workloads import by_id, plain, workload
from byhand import Made, Subject, kubectl, pair


@pair(update="labels")
def labels(it: Subject) -> Made:
    kubectl("create", "configmap", it.name)
    kubectl(
        "label",
        "configmap",
        it.name,
        f"team={it.pick('orders', twin='billing')}",
        "tier=web",
    )
    body = f"""
        api_version = "v1"
        kind        = "ConfigMap"
        labels      = {{ team = "orders" }}
        metadata {{ name = "{it.name}" }}
    """
    return Made("kubernetes_labels", None, body)


@pair(update="data")
def config_map_data(it: Subject) -> Made:
    data = {"mode": it.pick("strict", twin="lenient"), "other": "kept"}
    body = 'data = { mode = "strict" }\nforce = true'
    return plain(it, "kubernetes_config_map_v1_data", "v1", "ConfigMap", {"data": data}, body)


@pair(update="env.value", assume=["id", "container"])
def env(it: Subject) -> Made:
    workload(
        it,
        "Deployment",
        container=(
            {"env": [{"name": "MODE", "value": it.pick("strict", twin="lenient")}]},
            "",
        ),
    )
    body = f"""
        api_version = "apps/v1"
        kind        = "Deployment"
        container   = "app"
        metadata {{ name = "{it.name}" }}
        env {{
          name  = "MODE"
          value = "strict"
        }}
    """
    return Made("kubernetes_env", None, body)


@pair(replace="address_type")
def endpoint_slice(it: Subject) -> Made:
    fields = {
        "addressType": it.pick("IPv4", twin="IPv6"),
        "endpoints": [{"addresses": [it.pick("10.0.0.1", twin="fd00::1")]}],
        "ports": [{"name": "web", "port": 80, "appProtocol": "http"}],
    }
    body = """
        address_type = "IPv4"
        endpoint { addresses = ["10.0.0.1"] }
        port {
          name         = "web"
          port         = 80
          app_protocol = "http"
        }
    """
    return by_id(
        it,
        plain(
            it,
            "kubernetes_endpoint_slice_v1",
            "discovery.k8s.io/v1",
            "EndpointSlice",
            fields,
            body,
        ),
    )
