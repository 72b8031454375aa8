"""What workloads rely on, made with kubectl."""

from byhand import Made, Subject, kubectl, kubectl_create, pair


@pair(
    update="metadata.labels",
    known={
        "hidden": "Read drops the kubernetes.io labels that the state lacks, so the plan has only an unchecked note."
    },
)
def namespace(it: Subject) -> Made:
    kubectl("create", "namespace", it.name)
    if it.twin:
        kubectl("label", "namespace", it.name, "pod-security.kubernetes.io/enforce=privileged")
    return Made("kubernetes_namespace_v1", it.name, f'metadata {{ name = "{it.name}" }}')


@pair(update="data")
def config_map(it: Subject) -> Made:
    kubectl(
        "apply",
        "-f",
        "-",
        stdin=f"""
        apiVersion: v1
        kind: ConfigMap
        metadata: {{name: {it.name}}}
        data: {{workers: "4", debug: "{it.pick("false", twin="true")}"}}
    """,
    )
    return Made(
        "kubernetes_config_map_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        data = {{ workers = 4, debug = false }}
    """,
    )


@pair(update="data")
def secret(it: Subject) -> Made:
    kubectl("create", "secret", "generic", it.name, f"--from-literal=password={it.pick('swordfish', twin='marlin')}")
    return Made(
        "kubernetes_secret_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        data = {{ password = "swordfish" }}
    """,
    )


@pair(update="data", peers_differ=True)
def pull_secret(it: Subject) -> Made:
    login = ["--docker-username=ci", f"--docker-password={it.pick('swordfish', twin='marlin')}"]
    kubectl("create", "secret", "docker-registry", it.name, "--docker-server=registry.example.com", *login)
    return Made(
        "kubernetes_secret_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        type = "kubernetes.io/dockerconfigjson"
        data = {{
          ".dockerconfigjson" = jsonencode({{ auths = {{ "registry.example.com" = {{
            username = "ci", password = "swordfish", auth = base64encode("ci:swordfish")
          }} }} }})
        }}
    """,
    )


@pair(update="spec.port.target_port")
def service(it: Subject) -> Made:
    kubectl("create", "deployment", it.name, "--image=nginx:1.27")
    kubectl("expose", "deployment", it.name, "--port=80", *it.pick([], twin=["--target-port=8080"]))
    return Made(
        "kubernetes_service_v1",
        f"default/{it.name}",
        f"""
        metadata {{
          name   = "{it.name}"
          labels = {{ app = "{it.name}" }}
        }}
        spec {{
          selector = {{ app = "{it.name}" }}
          port {{
            port        = 80
            target_port = 80
          }}
        }}
    """,
    )


@pair(update="spec.rule.http.path.path_type")
def ingress(it: Subject) -> Made:
    kubectl("create", "ingress", it.name, "--class=nginx", f"--rule=shop.example.com/{it.pick('*', twin='')}=web:80")
    return Made(
        "kubernetes_ingress_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          ingress_class_name = "nginx"
          rule {{
            host = "shop.example.com"
            http {{
              path {{
                path      = "/"
                path_type = "Prefix"
                backend {{
                  service {{
                    name = "web"
                    port {{ number = 80 }}
                  }}
                }}
              }}
            }}
          }}
        }}
    """,
    )


@pair(update="automount_service_account_token", peers_differ=True)
def service_account(it: Subject) -> Made:
    kubectl("create", "serviceaccount", it.name)
    if it.twin:
        kubectl("patch", "serviceaccount", it.name, "-p", '{"automountServiceAccountToken": false}')
    return Made("kubernetes_service_account_v1", f"default/{it.name}", f'metadata {{ name = "{it.name}" }}')


@pair(update="rule.verbs")
def role(it: Subject) -> Made:
    kubectl("create", "role", it.name, f"--verb=watch,get,{it.pick('list', twin='delete')}", "--resource=svc,pods")
    return Made(
        "kubernetes_role_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        rule {{
          api_groups = [""]
          resources  = ["pods", "services"]
          verbs      = ["get", "list", "watch"]
        }}
    """,
    )


@pair(update="rule.verbs", peers_differ=True)
def cluster_role(it: Subject) -> Made:
    kubectl("create", "clusterrole", it.name, f"--verb=list,{it.pick('get', twin='patch')}", "--resource=nodes,ns")
    return Made(
        "kubernetes_cluster_role_v1",
        it.name,
        f"""
        metadata {{ name = "{it.name}" }}
        rule {{
          api_groups = [""]
          resources  = ["namespaces", "nodes"]
          verbs      = ["get", "list"]
        }}
    """,
    )


@pair(
    replace="role_ref.name",
    known={
        "phantom": "The subjects are in another order, and the provider carries an omitted api_group over by position."
    },
)
def role_binding(it: Subject) -> Made:
    granted = f"--clusterrole={it.pick('view', twin='edit')}"
    kubectl("create", "rolebinding", it.name, granted, "--serviceaccount=default:web", "--group=support")
    return Made(
        "kubernetes_role_binding_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        role_ref {{
          api_group = "rbac.authorization.k8s.io"
          kind      = "ClusterRole"
          name      = "view"
        }}
        subject {{
          kind = "ServiceAccount"
          name = "web"
        }}
        subject {{
          kind = "Group"
          name = "support"
        }}
    """,
    )


@pair(replace="spec.access_modes")
def volume_claim(it: Subject) -> Made:
    kubectl_create(f"""
        apiVersion: v1
        kind: PersistentVolumeClaim
        metadata: {{name: {it.name}}}
        spec:
          accessModes: [{it.pick("ReadWriteOnce", twin="ReadWriteMany")}]
          resources: {{requests: {{storage: 1536Mi}}}}
    """)
    return Made(
        "kubernetes_persistent_volume_claim_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          access_modes = ["ReadWriteOnce"]
          resources {{ requests = {{ storage = "1.5Gi" }} }}
        }}
    """,
    )


@pair(update="spec.hard")
def quota(it: Subject) -> Made:
    kubectl("create", "namespace", it.name)
    kubectl("create", "quota", "limits", "-n", it.name, f"--hard=cpu=2000m,memory=4096Mi,pods={it.pick(10, twin=99)}")
    return Made(
        "kubernetes_resource_quota_v1",
        f"{it.name}/limits",
        f"""
        metadata {{
          name      = "limits"
          namespace = "{it.name}"
        }}
        spec {{ hard = {{ cpu = "2000m", memory = "4Gi", pods = 10 }} }}
    """,
    )


@pair(update="spec.ingress.ports.port")
def network_policy(it: Subject) -> Made:
    kubectl_create(f"""
        apiVersion: networking.k8s.io/v1
        kind: NetworkPolicy
        metadata: {{name: {it.name}}}
        spec:
          podSelector: {{}}
          ingress: [{{from: [{{podSelector: {{}}}}], ports: [{{port: {it.pick(80, twin=22)}}}]}}]
    """)
    return Made(
        "kubernetes_network_policy_v1",
        f"default/{it.name}",
        f"""
        metadata {{ name = "{it.name}" }}
        spec {{
          policy_types = ["Ingress"]
          pod_selector {{}}
          ingress {{
            from {{
              pod_selector {{}}
            }}
            ports {{ port = 80 }}
          }}
        }}
    """,
    )


@pair(replace="parameters")
def storage_class(it: Subject) -> Made:
    kubectl_create(f"""
        apiVersion: storage.k8s.io/v1
        kind: StorageClass
        metadata: {{name: {it.name}}}
        provisioner: ebs.csi.aws.com
        parameters: {{type: {it.pick("gp3", twin="gp2")}}}
    """)
    return Made(
        "kubernetes_storage_class_v1",
        it.name,
        f"""
        metadata {{ name = "{it.name}" }}
        storage_provisioner    = "ebs.csi.aws.com"
        parameters             = {{ type = "gp3" }}
        allow_volume_expansion = false
    """,
    )
