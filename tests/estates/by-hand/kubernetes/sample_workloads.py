"""Workloads, made with kubectl."""

from byhand import Made, Subject, kubectl, kubectl_create, pair


def template(name: str, container: str, pod: str = "") -> str:
    return f"""
        template {{
          metadata {{ labels = {{ app = "{name}" }} }}
          spec {{
            {pod}
            container {{
              {container}
            }}
          }}
        }}
    """


NGINX = 'name = "nginx"\nimage = "nginx:1.27"'


@pair(update="spec.replicas", peers_differ=True)
def deployment(it: Subject) -> Made:
    kubectl("create", "deployment", it.name, "--image=nginx:1.27", "--port=80", f"--replicas={it.pick(2, twin=5)}")
    container = NGINX + "\nport { container_port = 80 }"
    return Made(
        "kubernetes_deployment_v1",
        f"default/{it.name}",
        f"""
        metadata {{
          name   = "{it.name}"
          labels = {{ app = "{it.name}" }}
        }}
        spec {{
          replicas = 2
          selector {{ match_labels = {{ app = "{it.name}" }} }}
          {template(it.name, container)}
        }}
    """,
    )


@pair(update="spec.template.spec.container.resources.limits", peers_differ=True)
def restarted(it: Subject) -> Made:
    kubectl("create", "deployment", it.name, "--image=nginx:1.27")
    kubectl("set", "resources", f"deployment/{it.name}", f"--limits=cpu=500m,memory={it.pick('1Gi', twin='1G')}")
    kubectl("set", "env", f"deployment/{it.name}", "PORT=80", "MODE=live")
    kubectl("rollout", "restart", f"deployment/{it.name}")
    container = (
        NGINX
        + """
        resources { limits = { cpu = "0.5", memory = "1024Mi" } }
        env {
          name  = "MODE"
          value = "live"
        }
        env {
          name  = "PORT"
          value = 80
        }
    """
    )
    return Made(
        "kubernetes_deployment_v1",
        f"default/{it.name}",
        f"""
        metadata {{
          name   = "{it.name}"
          labels = {{ app = "{it.name}" }}
        }}
        spec {{
          selector {{ match_labels = {{ app = "{it.name}" }} }}
          {template(it.name, container)}
        }}
    """,
    )


@pair(replace="spec.service_name", peers_differ=True)
def stateful_set(it: Subject) -> Made:
    kubectl_create(f"""
        apiVersion: apps/v1
        kind: StatefulSet
        metadata: {{name: {it.name}}}
        spec:
          serviceName: {it.pick("web", twin="www")}
          selector: {{matchLabels: {{app: {it.name}}}}}
          template:
            metadata: {{labels: {{app: {it.name}}}}}
            spec: {{containers: [{{name: nginx, image: "nginx:1.27"}}]}}
          volumeClaimTemplates:
            - metadata: {{name: data}}
              spec: {{accessModes: [ReadWriteOnce], resources: {{requests: {{storage: 1Gi}}}}}}
    """)
    return Made(
        "kubernetes_stateful_set_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          service_name = "web"
          selector {{ match_labels = {{ app = "{it.name}" }} }}
          {template(it.name, NGINX)}
          volume_claim_template {{
            metadata {{ name = "data" }}
            spec {{
              access_modes = ["ReadWriteOnce"]
              resources {{ requests = {{ storage = "1Gi" }} }}
            }}
          }}
        }}
    """,
    )


@pair(update="spec.template.spec.toleration", peers_differ=True)
def daemon_set(it: Subject) -> Made:
    kubectl_create(f"""
        apiVersion: apps/v1
        kind: DaemonSet
        metadata: {{name: {it.name}}}
        spec:
          selector: {{matchLabels: {{app: {it.name}}}}}
          template:
            metadata: {{labels: {{app: {it.name}}}}}
            spec:
              tolerations: [{{key: {it.pick("dedicated", twin="gpu")}, value: logs, effect: NoSchedule}}]
              containers: [{{name: nginx, image: "nginx:1.27"}}]
    """)
    toleration = 'toleration {\nkey = "dedicated"\nvalue = "logs"\neffect = "NoSchedule"\n}'
    return Made(
        "kubernetes_daemon_set_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          selector {{ match_labels = {{ app = "{it.name}" }} }}
          {template(it.name, NGINX, toleration)}
        }}
    """,
    )


@pair(replace="spec.template.spec.container.image", peers_differ=True)
def job(it: Subject) -> Made:
    kubectl("create", "job", it.name, f"--image=busybox:{it.pick('1.36', twin='1.35')}", "--", "date")
    return Made(
        "kubernetes_job_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          template {{
            metadata {{}}
            spec {{
              restart_policy = "Never"
              container {{
                name    = "{it.name}"
                image   = "busybox:1.36"
                command = ["date"]
              }}
            }}
          }}
        }}
    """,
    )


@pair(update="spec.schedule", peers_differ=True)
def cron_job(it: Subject) -> Made:
    kubectl("create", "cronjob", it.name, "--image=busybox:1.36", f"--schedule=0 {it.pick(3, twin=4)} * * *")
    return Made(
        "kubernetes_cron_job_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          schedule = "0 3 * * *"
          job_template {{
            metadata {{ name = "{it.name}" }}
            spec {{
              template {{
                metadata {{}}
                spec {{
                  restart_policy = "OnFailure"
                  container {{
                    name  = "{it.name}"
                    image = "busybox:1.36"
                  }}
                }}
              }}
            }}
          }}
        }}
    """,
    )


@pair(update="spec.max_replicas")
def autoscaler(it: Subject) -> Made:
    kubectl("create", "deployment", it.name, "--image=nginx:1.27")
    kubectl("autoscale", "deployment", it.name, f"--max={it.pick(5, twin=9)}", "--cpu=70%")
    return Made(
        "kubernetes_horizontal_pod_autoscaler_v2",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          max_replicas = 5
          scale_target_ref {{
            api_version = "apps/v1"
            kind        = "Deployment"
            name        = "{it.name}"
          }}
          metric {{
            type = "Resource"
            resource {{
              name = "cpu"
              target {{
                type                = "Utilization"
                average_utilization = 70
              }}
            }}
          }}
        }}
    """,
    )


@pair(replace="spec.min_available")
def disruption_budget(it: Subject) -> Made:
    kubectl("create", "pdb", it.name, "--selector=app=web", f"--min-available={it.pick('1', twin='50%')}")
    return Made(
        "kubernetes_pod_disruption_budget_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          min_available = 1
          selector {{ match_labels = {{ app = "web" }} }}
        }}
    """,
    )


@pair(update="manifest.spec.maxDeliveries")
def custom_resource(it: Subject) -> Made:
    kubectl(
        "apply",
        "-f",
        "-",
        stdin=f"""
        apiVersion: lab.example.com/v1
        kind: Queue
        metadata: {{name: {it.name}}}
        spec: {{maxDeliveries: {it.pick(3, twin=30)}}}
    """,
    )
    return Made(
        "kubernetes_manifest",
        f"apiVersion=lab.example.com/v1,kind=Queue,namespace=default,name={it.name}",
        f"""
        manifest = {{
          apiVersion = "lab.example.com/v1"
          kind       = "Queue"
          metadata   = {{ name = "{it.name}", namespace = "default" }}
          spec       = {{ maxDeliveries = 3, partitions = 1 }}
        }}
    """,
    )
