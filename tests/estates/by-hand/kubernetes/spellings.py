"""Objects that say what their blocks say in another way or another order."""

from _workloads import plain, workload
from byhand import Made, Subject, pair

RBAC = "rbac.authorization.k8s.io"


@pair(update="spec.template.spec.volume.secret.default_mode", peers_differ=True)
def pod_spellings(it: Subject) -> Made:
    spread = {"maxSkew": 1, "topologyKey": "zone", "whenUnsatisfiable": "DoNotSchedule"}
    pod = {
        "tolerations": [{"key": "pool", "value": "batch"}],
        "topologySpreadConstraints": [spread],
        "securityContext": {"fsGroup": 10},
        "volumes": [
            {
                "name": "keys",
                "secret": {
                    "secretName": "keys",
                    "defaultMode": it.pick(0o40, twin=0o400),
                },
            }
        ],
    }
    pod_body = """
        service_account_name = "default"
        dns_config {}
        toleration {
          key   = "pool"
          value = "batch"
        }
        topology_spread_constraint {
          topology_key         = "zone"
          min_domains          = 1
          node_affinity_policy = "Honor"
          node_taints_policy   = "Ignore"
        }
        security_context {
          fs_group               = 10
          fs_group_change_policy = "Always"
        }
        volume {
          name = "keys"
          secret {
            secret_name  = "keys"
            default_mode = "0040"
          }
        }
    """
    container = {
        "env": [
            {
                "name": "CORES",
                "valueFrom": {"resourceFieldRef": {"resource": "limits.cpu"}},
            }
        ],
        "readinessProbe": {"httpGet": {"port": 8080}},
        "resources": {"limits": {"cpu": "500m", "memory": "1Gi"}},
        "securityContext": {"capabilities": {"add": ["SETUID", "CHOWN"]}},
    }
    container_body = """
        env {
          name = "CORES"
          value_from {
            resource_field_ref { resource = "limits.cpu" }
          }
        }
        readiness_probe {
          http_get { port = 8080 }
        }
        resources { limits = { cpu = "0.5", memory = "1024Mi" } }
        security_context {
          capabilities { add = ["CHOWN", "SETUID"] }
        }
    """
    return workload(it, "Deployment", pod=(pod, pod_body), container=(container, container_body))


def variables(it: Subject, second: str) -> Made:
    """The block has PORT before URL."""
    live = [{"name": "URL", "value": second}, {"name": "PORT", "value": "80"}]
    body = f'env {{\nname = "PORT"\nvalue = "80"\n}}\nenv {{\nname = "URL"\nvalue = "{second}"\n}}'
    return workload(it, "Deployment", container=({"env": live}, body))


@pair(update="spec.template.spec.container.env", peers_differ=True)
def variable_order(it: Subject) -> Made:
    return variables(it, it.pick("web:80", twin="web:$(PORT)"))


@pair(update="subject.name", peers_differ=True)
def subjects(it: Subject) -> Made:
    fields = {
        "roleRef": {"apiGroup": RBAC, "kind": "ClusterRole", "name": "view"},
        "subjects": [
            {"kind": "Group", "name": it.pick("support", twin="sales")},
            {"kind": "User", "name": "ana"},
        ],
    }
    body = f"""
        role_ref {{
          api_group = "{RBAC}"
          kind      = "ClusterRole"
          name      = "view"
        }}
        subject {{
          kind = "User"
          name = "ana"
        }}
        subject {{
          kind = "Group"
          name = "support"
        }}
    """
    return plain(it, "kubernetes_role_binding_v1", f"{RBAC}/v1", "RoleBinding", fields, body)


@pair(update="rule.verbs", peers_differ=True)
def rule_order(it: Subject) -> Made:
    rules = [
        {"nonResourceURLs": ["/healthz"], "verbs": ["get"]},
        {
            "apiGroups": [""],
            "resources": ["services", "pods"],
            "verbs": ["list", it.pick("get", twin="delete")],
        },
    ]
    body = """
        rule {
          api_groups = [""]
          resources  = ["pods", "services"]
          verbs      = ["get", "list"]
        }
        rule {
          non_resource_urls = ["/healthz"]
          verbs             = ["get"]
        }
    """
    return plain(
        it,
        "kubernetes_cluster_role_v1",
        f"{RBAC}/v1",
        "ClusterRole",
        {"rules": rules},
        body,
    )


@pair(update="spec.port.target_port", peers_differ=True)
def port_order(it: Subject) -> Made:
    ports = [
        {"name": "admin", "port": 9000},
        {"name": "web", "port": 80, "targetPort": it.pick(8080, twin=8081)},
    ]
    body = """
        spec {
          allocate_load_balancer_node_ports = false
          port {
            name        = "web"
            port        = 80
            target_port = 8080
          }
          port {
            name        = "admin"
            port        = 9000
            target_port = 9000
          }
        }
    """
    return plain(it, "kubernetes_service_v1", "v1", "Service", {"spec": {"ports": ports}}, body)


@pair(update="spec.policy_types", peers_differ=True)
def policy_types(it: Subject) -> Made:
    spec = {
        "podSelector": {},
        "policyTypes": it.pick(["Egress", "Ingress"], twin=["Ingress"]),
    }
    body = 'spec {\npod_selector {}\npolicy_types = ["Ingress", "Egress"]\n}'
    return plain(
        it,
        "kubernetes_network_policy_v1",
        "networking.k8s.io/v1",
        "NetworkPolicy",
        {"spec": spec},
        body,
    )


@pair(update="spec.limit.default", peers_differ=True)
def limits(it: Subject) -> Made:
    limit = {"type": "Container", "max": {"cpu": "500m", "memory": "1Gi"}}
    spec = {"limits": [limit | it.pick({}, twin={"default": {"cpu": "100m"}})]}
    body = 'spec {\nlimit {\ntype = "Container"\nmax = { cpu = "0.5", memory = "1024Mi" }\n}\n}'
    return plain(it, "kubernetes_limit_range_v1", "v1", "LimitRange", {"spec": spec}, body)


@pair(update="spec.metric.resource.target.average_value", peers_differ=True)
def autoscaler_target(it: Subject) -> Made:
    target = {"type": "AverageValue", "averageValue": it.pick("500m", twin="5")}
    spec = {
        "maxReplicas": 3,
        "scaleTargetRef": {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "name": "web",
        },
        "metrics": [{"type": "Resource", "resource": {"name": "cpu", "target": target}}],
    }
    body = """
        spec {
          max_replicas = 3
          scale_target_ref {
            api_version = "apps/v1"
            kind        = "Deployment"
            name        = "web"
          }
          metric {
            type = "Resource"
            resource {
              name = "cpu"
              target {
                type          = "AverageValue"
                average_value = "0.5"
              }
            }
          }
        }
    """
    type_name = "kubernetes_horizontal_pod_autoscaler_v2"
    return plain(it, type_name, "autoscaling/v2", "HorizontalPodAutoscaler", {"spec": spec}, body)


@pair(update="spec.volume_lifecycle_modes", peers_differ=True)
def driver_modes(it: Subject) -> Made:
    spec = {"attachRequired": True} | it.pick({}, twin={"volumeLifecycleModes": ["Ephemeral"]})
    body = "spec { attach_required = true }"
    return plain(
        it,
        "kubernetes_csi_driver_v1",
        "storage.k8s.io/v1",
        "CSIDriver",
        {"spec": spec},
        body,
    )


@pair(update="webhook.namespace_selector", peers_differ=True)
def webhook(it: Subject) -> Made:
    rule = {
        "apiGroups": ["example.com"],
        "apiVersions": ["v1"],
        "operations": ["UPDATE", "CREATE"],
        "resources": ["a"],
    }
    hook = {
        "name": "check.example.com",
        "admissionReviewVersions": ["v1"],
        "sideEffects": "None",
        "clientConfig": {"service": {"namespace": "default", "name": "check"}},
        "namespaceSelector": it.pick({}, twin={"matchLabels": {"checked": "yes"}}),
        "rules": [rule],
    }
    body = """
        webhook {
          name                      = "check.example.com"
          admission_review_versions = ["v1"]
          side_effects              = "None"
          namespace_selector {}
          client_config {
            service {
              namespace = "default"
              name      = "check"
            }
          }
          rule {
            api_groups   = ["example.com"]
            api_versions = ["v1"]
            operations   = ["CREATE", "UPDATE"]
            resources    = ["a"]
          }
        }
    """
    type_name, kind = (
        "kubernetes_validating_webhook_configuration_v1",
        "ValidatingWebhookConfiguration",
    )
    return plain(
        it,
        type_name,
        "admissionregistration.k8s.io/v1",
        kind,
        {"webhooks": [hook]},
        body,
    )


@pair(update="spec.template.spec.toleration", peers_differ=True)
def toleration_order(it: Subject) -> Made:
    timed = {"key": "a", "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": 30}
    other = {"key": it.pick("b", twin="a"), "operator": "Exists"}
    body = f"""
        toleration {{
          key                = "a"
          operator           = "Exists"
          effect             = "NoExecute"
          toleration_seconds = 30
        }}
        toleration {{
          key      = "{other["key"]}"
          operator = "Exists"
        }}
    """
    return workload(it, "Deployment", pod=({"tolerations": [other, timed]}, body))
