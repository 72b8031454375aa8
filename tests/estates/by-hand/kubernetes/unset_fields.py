"""Fields that are unset in the cluster, which the provider reports as false, zero or nothing."""

from _workloads import account, plain, workload
from byhand import Made, Subject, pair

POD = "spec.template.spec"
OFF = {"automountServiceAccountToken": False, "enableServiceLinks": False}
OFF_IN_BLOCK = "automount_service_account_token = false\nenable_service_links = false"


@pair(update="automount_service_account_token", peers_differ=True)
def account_without_token(it: Subject) -> Made:
    fields = it.pick({"automountServiceAccountToken": False}, twin={})
    body = "automount_service_account_token = false"
    return plain(it, "kubernetes_service_account_v1", "v1", "ServiceAccount", fields, body)


@pair(update="automount_service_account_token", peers_differ=True)
def account_with_token(it: Subject) -> Made:
    fields = it.pick({}, twin={"automountServiceAccountToken": False})
    return plain(it, "kubernetes_service_account_v1", "v1", "ServiceAccount", fields, "")


@pair(update=f"{POD}.automount_service_account_token", peers_differ=True)
def deployment_without_token(it: Subject) -> Made:
    return workload(it, "Deployment", pod=(it.pick(OFF, twin={}), OFF_IN_BLOCK))


@pair(update=f"{POD}.automount_service_account_token", peers_differ=True)
def deployment_with_token(it: Subject) -> Made:
    return workload(it, "Deployment", pod=(it.pick({}, twin=OFF), ""))


@pair(update=f"{POD}.automount_service_account_token", peers_differ=True)
def token_left_to_account(it: Subject) -> Made:
    fields, body = account(it, automountServiceAccountToken=it.pick(True, twin=False))
    return workload(it, "Deployment", pod=(fields, body))


@pair(update=f"{POD}.enable_service_links", peers_differ=True)
def daemon_set_links(it: Subject) -> Made:
    return workload(it, "DaemonSet", pod=(it.pick({}, twin={"enableServiceLinks": False}), ""))


@pair(replace=f"{POD}.enable_service_links", peers_differ=True)
def controller_links(it: Subject) -> Made:
    return workload(
        it,
        "ReplicationController",
        pod=(it.pick({}, twin={"enableServiceLinks": False}), ""),
    )


@pair(replace="spec.automount_service_account_token", peers_differ=True)
def pod_token(it: Subject) -> Made:
    fields, body = account(it)
    return workload(
        it,
        "Pod",
        pod=(fields | it.pick({}, twin={"automountServiceAccountToken": False}), body),
    )


@pair(
    update=f"{POD}.container.security_context.allow_privilege_escalation",
    peers_differ=True,
)
def escalation_forbidden(it: Subject) -> Made:
    context = {"runAsUser": 1000} | it.pick({"allowPrivilegeEscalation": False}, twin={})
    body = "security_context {\nrun_as_user = 1000\nallow_privilege_escalation = false\n}"
    return workload(it, "Deployment", container=({"securityContext": context}, body))


@pair(
    update=f"{POD}.container.security_context.allow_privilege_escalation",
    peers_differ=True,
)
def escalation_allowed(it: Subject) -> Made:
    context = {"runAsUser": 1000} | it.pick({}, twin={"allowPrivilegeEscalation": False})
    body = "security_context { run_as_user = 1000 }"
    return workload(it, "StatefulSet", container=({"securityContext": context}, body))


@pair(update="spec.job_template.spec.backoff_limit", peers_differ=True)
def cron_job_defaults(it: Subject) -> Made:
    return workload(it, "CronJob", spec=(it.pick({}, twin={"backoffLimit": 0}), ""))


@pair(update="spec.job_template.spec.backoff_limit", peers_differ=True)
def cron_job_without_retries(it: Subject) -> Made:
    return workload(it, "CronJob", spec=(it.pick({"backoffLimit": 0}, twin={}), "backoff_limit = 0"))


@pair(replace="spec.completions", peers_differ=True)
def job_completions(it: Subject) -> Made:
    return workload(it, "Job", spec=({"parallelism": 1} | it.pick({}, twin={"completions": 2}), ""))


@pair(update="spec.volume_claim_template.spec.resources.requests", peers_differ=True)
def claim_namespace(it: Subject) -> Made:
    claim = {
        "accessModes": ["ReadWriteOnce"],
        "resources": {"requests": {"storage": it.pick("1Gi", twin="2Gi")}},
    }
    fields = {"volumeClaimTemplates": [{"metadata": {"name": "data"}, "spec": claim}]}
    body = """
        volume_claim_template {
          metadata { name = "data" }
          spec {
            access_modes = ["ReadWriteOnce"]
            resources { requests = { storage = "1Gi" } }
          }
        }
    """
    return workload(it, "StatefulSet", spec=(fields, body))


@pair(update="allow_volume_expansion")
def class_with_expansion(it: Subject) -> Made:
    fields = {"provisioner": "example.com/disk"} | it.pick({"allowVolumeExpansion": True}, twin={})
    body = 'storage_provisioner = "example.com/disk"'
    return plain(
        it,
        "kubernetes_storage_class_v1",
        "storage.k8s.io/v1",
        "StorageClass",
        fields,
        body,
    )


@pair(update="allow_volume_expansion")
def class_without_expansion(it: Subject) -> Made:
    fields = {"provisioner": "example.com/disk"} | it.pick({}, twin={"allowVolumeExpansion": True})
    body = 'storage_provisioner = "example.com/disk"\nallow_volume_expansion = false'
    return plain(
        it,
        "kubernetes_storage_class_v1",
        "storage.k8s.io/v1",
        "StorageClass",
        fields,
        body,
    )


@pair(update="spec.behavior.scale_down.stabilization_window_seconds", peers_differ=True)
def scale_down_window(it: Subject) -> Made:
    rules = {"policies": [{"type": "Pods", "value": 1, "periodSeconds": 60}]}
    spec = {
        "maxReplicas": 3,
        "scaleTargetRef": {
            "apiVersion": "apps/v1",
            "kind": "Deployment",
            "name": "web",
        },
        "behavior": {"scaleDown": rules | it.pick({}, twin={"stabilizationWindowSeconds": 0})},
    }
    body = """
        spec {
          max_replicas = 3
          scale_target_ref {
            api_version = "apps/v1"
            kind        = "Deployment"
            name        = "web"
          }
          behavior {
            scale_down {
              stabilization_window_seconds = 300
              policy {
                type           = "Pods"
                value          = 1
                period_seconds = 60
              }
            }
          }
        }
    """
    type_name = "kubernetes_horizontal_pod_autoscaler_v2"
    return plain(it, type_name, "autoscaling/v2", "HorizontalPodAutoscaler", {"spec": spec}, body)
