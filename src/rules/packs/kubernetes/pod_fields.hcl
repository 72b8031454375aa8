# hashicorp/kubernetes: what Read gets wrong about a pod. It reports an unset field as false, also where
# Kubernetes takes that for true. Each clause names its attribute in a pod, in a workload's template, and
# in a cron job's.

rule "kubernetes_pod | kubernetes_pod_v1 | kubernetes_deployment* | kubernetes_daemon* | kubernetes_stateful_set* | kubernetes_replication_controller* | kubernetes_job* | kubernetes_cron_job*" {
  implied {
    attributes = [
      "spec.automount_service_account_token",
      "spec.template.spec.automount_service_account_token",
      "spec.job_template.spec.template.spec.automount_service_account_token",
    ]
    witnesses = ["stored", "accounts"]
    equals = [
      for own in [try(
        witness.stored.object.spec.jobTemplate.spec.template.spec,
        witness.stored.object.spec.template.spec,
        witness.stored.object.spec,
      ).automountServiceAccountToken] :
      own != null ? own : alltrue([for account in witness.accounts.objects : account.automountServiceAccountToken != false])
    ][0]
    overwritten = true
    reason      = "The provider reports an unset field as false, but Kubernetes then mounts the token unless the service account forbids it."
  }
  implied {
    attributes = [
      "spec.template.spec.enable_service_links",
      "spec.job_template.spec.template.spec.enable_service_links",
    ]
    witnesses = ["stored"]
    equals = try(
      witness.stored.object.spec.jobTemplate.spec.template.spec,
      witness.stored.object.spec.template.spec,
      witness.stored.object.spec,
    ).enableServiceLinks != false
    overwritten = true
    reason      = "The provider reports an unset field as false, but Kubernetes then adds the links."
  }
  implied {
    attributes = [
      "spec.container.security_context.allow_privilege_escalation",
      "spec.template.spec.container.security_context.allow_privilege_escalation",
      "spec.job_template.spec.template.spec.container.security_context.allow_privilege_escalation",
    ]
    witnesses = ["stored"]
    equals = try(
      witness.stored.object.spec.jobTemplate.spec.template.spec,
      witness.stored.object.spec.template.spec,
      witness.stored.object.spec,
    ).containers[reverse(indexes)[1]].securityContext.allowPrivilegeEscalation != false
    overwritten = true
    reason      = "The provider reports an unset field as false, but Kubernetes then allows escalation."
  }
  implied {
    attributes = [
      "spec.init_container.security_context.allow_privilege_escalation",
      "spec.template.spec.init_container.security_context.allow_privilege_escalation",
      "spec.job_template.spec.template.spec.init_container.security_context.allow_privilege_escalation",
    ]
    witnesses = ["stored"]
    equals = try(
      witness.stored.object.spec.jobTemplate.spec.template.spec,
      witness.stored.object.spec.template.spec,
      witness.stored.object.spec,
    ).initContainers[reverse(indexes)[1]].securityContext.allowPrivilegeEscalation != false
    overwritten = true
    reason      = "The provider reports an unset field as false, but Kubernetes then allows escalation."
  }
  implied {
    attributes = [
      "spec.volume.projected.sources.config_map.optional",
      "spec.template.spec.volume.projected.sources.config_map.optional",
      "spec.job_template.spec.template.spec.volume.projected.sources.config_map.optional",
    ]
    witnesses = ["stored"]
    equals = try(
      witness.stored.object.spec.jobTemplate.spec.template.spec,
      witness.stored.object.spec.template.spec,
      witness.stored.object.spec,
    ).volumes[reverse(indexes)[3]].projected.sources[reverse(indexes)[1]].configMap.optional == true
    overwritten = true
    reason      = "The provider does not report it, but the API server does."
  }
}

rule "kubernetes_pod | kubernetes_pod_v1" {
  # Kubernetes gives every pod some of these, so only those that the block names count.
  implied {
    attributes = ["spec.toleration"]
    when       = anytrue([for toleration in value : try(startswith(toleration.key, "node.kubernetes.io/"), false)])
    witnesses  = ["stored"]
    equals = [
      for toleration in witness.stored.object.spec.tolerations : merge(
        { for name in ["effect", "key", "operator", "value"] : name => join("", compact([toleration[name]])) },
        { toleration_seconds = join("", compact([toleration.tolerationSeconds])) },
      ) if contains(compact(concat(value[*].key, live[*].key)), coalesce(toleration.key, "-")) || toleration.key == null
    ]
    guessed     = true
    overwritten = true
    reason      = "The provider leaves out a pod's tolerations of node conditions, but the API server reports them."
  }
}
