"""Makes a workload of any kind around a pod, and the block that describes it."""

from typing import Any

from byhand import Made, Subject, kubectl_create

Fields = dict[str, Any]

KINDS = {
    "Pod": ("v1", "kubernetes_pod_v1"),
    "ReplicationController": ("v1", "kubernetes_replication_controller_v1"),
    "Deployment": ("apps/v1", "kubernetes_deployment_v1"),
    "DaemonSet": ("apps/v1", "kubernetes_daemon_set_v1"),
    "StatefulSet": ("apps/v1", "kubernetes_stateful_set_v1"),
    "Job": ("batch/v1", "kubernetes_job_v1"),
    "CronJob": ("batch/v1", "kubernetes_cron_job_v1"),
}


def plain(it: Subject, type_name: str, api_version: str, kind: str, fields: Fields, body: str) -> Made:
    """Creates an object with these top-level fields, in the default namespace if its kind has namespaces."""
    kubectl_create(
        {
            "apiVersion": api_version,
            "kind": kind,
            "metadata": {"name": it.name},
            **fields,
        }
    )
    return Made(type_name, None, f'metadata {{ name = "{it.name}" }}\n{body}')


def by_id(it: Subject, made: Made) -> Made:
    """An object that only a replacement would make match its block has to be named by its ID."""
    return Made(made.type, f"default/{it.name}", made.body)


def workload(
    it: Subject,
    kind: str,
    *,
    spec: tuple[Fields, str] = ({}, ""),
    pod: tuple[Fields, str] = ({}, ""),
    container: tuple[Fields, str] = ({}, ""),
) -> Made:
    """Each of `spec`, `pod` and `container` gives live fields, and what the block says in the same place.

    `container` is the second of two. For a cron job, `spec` is that of its jobs.
    """
    is_job = kind in ("Job", "CronJob")
    containers = [
        {"name": "proxy", "image": "proxy:1"},
        {"name": "app", "image": "app:1", **container[0]},
    ]
    fields: Fields = {
        "containers": containers,
        **({"restartPolicy": "Never"} if is_job else {}),
        **pod[0],
    }
    body = f"""
        {'restart_policy = "Never"' if is_job else ""}
        {pod[1]}
        container {{
          name  = "proxy"
          image = "proxy:1"
        }}
        container {{
          name  = "app"
          image = "app:1"
          {container[1]}
        }}
    """
    if kind != "Pod":
        labels, labels_text = {"app": it.name}, f'{{ app = "{it.name}" }}'
        fields = {
            "template": {"metadata": {"labels": labels}, "spec": fields},
            **spec[0],
        }
        body = f"template {{\nmetadata {{ labels = {labels_text} }}\nspec {{{body}}}\n}}\n{spec[1]}\n"
        if kind == "ReplicationController":
            fields["selector"] = labels
            body += f"selector = {labels_text}\n"
        elif not is_job:
            fields["selector"] = {"matchLabels": labels}
            body += f"selector {{ match_labels = {labels_text} }}\n"
    if kind == "StatefulSet":
        fields["serviceName"] = "db"
        body += 'service_name = "db"\n'
    if kind == "CronJob":
        fields = {"schedule": "0 3 * * *", "jobTemplate": {"spec": fields}}
        body = f'schedule = "0 3 * * *"\njob_template {{\nmetadata {{}}\nspec {{\n{body}}}\n}}\n'
    api_version, type_name = KINDS[kind]
    return by_id(
        it,
        plain(it, type_name, api_version, kind, {"spec": fields}, f"spec {{\n{body}}}"),
    )


def account(it: Subject, **fields: Any) -> tuple[Fields, str]:
    """Creates a service account, and gives the pod fields that use it."""
    kubectl_create(
        {
            "apiVersion": "v1",
            "kind": "ServiceAccount",
            "metadata": {"name": it.name},
            **fields,
        }
    )
    return {"serviceAccountName": it.name}, f'service_account_name = "{it.name}"\n'
