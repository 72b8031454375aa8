"""Experiments on the directives of the Kubernetes pack. Each Update sends a patch, even an empty one."""

from byhand import Applied, Subject, control, directive


def metadata(it: Subject) -> str:
    return f'metadata {{ name = "{it.name}" }}\n'


@control(data=({"a": "1"}, {"a": "2"}))
def setting(it: Subject) -> Applied:
    return Applied("kubernetes_config_map_v1", metadata(it))


@directive("wait_for_default_service_account", resends=True)
def namespace(it: Subject) -> Applied:
    return Applied("kubernetes_namespace_v1", metadata(it))


@directive("wait_for_service_account_token", resends=True)
def secret(it: Subject) -> Applied:
    return Applied("kubernetes_secret_v1", metadata(it))


@directive("wait_for_load_balancer", resends=True)
def service(it: Subject) -> Applied:
    return Applied("kubernetes_service_v1", metadata(it) + "spec {\nport { port = 80 }\n}")


@directive("wait_until_bound", resends=True)
def volume_claim(it: Subject) -> Applied:
    return Applied(
        "kubernetes_persistent_volume_claim_v1",
        metadata(it)
        + """
        spec {
          access_modes = ["ReadWriteOnce"]
          resources { requests = { storage = "1Gi" } }
        }
    """,
    )


@directive("wait_for_load_balancer", resends=True)
def ingress(it: Subject) -> Applied:
    return Applied("kubernetes_ingress_v1", metadata(it) + 'spec {\nrule { host = "shop.example.com" }\n}')
