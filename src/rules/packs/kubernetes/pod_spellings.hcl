# hashicorp/kubernetes: two spellings of one pod. Each clause names its attribute three times: in a pod,
# in a workload's template, and in a cron job's.

rule "kubernetes_pod | kubernetes_pod_v1 | kubernetes_deployment* | kubernetes_daemon* | kubernetes_stateful_set* | kubernetes_replication_controller* | kubernetes_job* | kubernetes_cron_job*" {
  equivalent {
    attributes = [
      "spec.toleration.operator",
      "spec.template.spec.toleration.operator",
      "spec.job_template.spec.template.spec.toleration.operator",
    ]
    when        = live == "" && value == "Equal"
    overwritten = true
    reason      = "A toleration with no operator compares with Equal."
  }
  equivalent {
    attributes = [
      "spec.service_account_name",
      "spec.template.spec.service_account_name",
      "spec.job_template.spec.template.spec.service_account_name",
    ]
    when        = live == "" && value == "default"
    overwritten = true
    reason      = "A pod that names no service account runs as `default`."
  }
  equivalent {
    attributes = [
      "spec.security_context.fs_group_change_policy",
      "spec.template.spec.security_context.fs_group_change_policy",
      "spec.job_template.spec.template.spec.security_context.fs_group_change_policy",
    ]
    when        = live == "" && value == "Always"
    overwritten = true
    reason      = "With no policy, a volume's group is always changed."
  }
  equivalent {
    attributes = [
      "spec.topology_spread_constraint.node_affinity_policy",
      "spec.template.spec.topology_spread_constraint.node_affinity_policy",
      "spec.job_template.spec.template.spec.topology_spread_constraint.node_affinity_policy",
    ]
    when        = live == "" && value == "Honor"
    overwritten = true
    reason      = "With no policy, node affinity is honoured."
  }
  equivalent {
    attributes = [
      "spec.topology_spread_constraint.node_taints_policy",
      "spec.template.spec.topology_spread_constraint.node_taints_policy",
      "spec.job_template.spec.template.spec.topology_spread_constraint.node_taints_policy",
    ]
    when        = live == "" && value == "Ignore"
    overwritten = true
    reason      = "With no policy, node taints are ignored."
  }
  equivalent {
    attributes = [
      "spec.topology_spread_constraint.min_domains",
      "spec.template.spec.topology_spread_constraint.min_domains",
      "spec.job_template.spec.template.spec.topology_spread_constraint.min_domains",
    ]
    when        = max(coalesce(value, 0), 1) == max(live, 1)
    overwritten = true
    reason      = "A constraint with no minimum has a minimum of one domain."
  }
  equivalent {
    attributes = [
      "spec.*container.env.value_from.resource_field_ref.divisor",
      "spec.template.spec.*container.env.value_from.resource_field_ref.divisor",
      "spec.job_template.spec.template.spec.*container.env.value_from.resource_field_ref.divisor",
      "spec.volume.downward_api.items.resource_field_ref.divisor",
      "spec.template.spec.volume.downward_api.items.resource_field_ref.divisor",
      "spec.job_template.spec.template.spec.volume.downward_api.items.resource_field_ref.divisor",
      "spec.volume.projected.sources.downward_api.items.resource_field_ref.divisor",
      "spec.template.spec.volume.projected.sources.downward_api.items.resource_field_ref.divisor",
      "spec.job_template.spec.template.spec.volume.projected.sources.downward_api.items.resource_field_ref.divisor",
    ]
    when        = live == "0" && value == "1"
    overwritten = true
    reason      = "The API server reports an unset divisor as 0, and divides by 1."
  }
  equivalent {
    attributes = [
      "spec.*container.*_probe.http_get.path",
      "spec.template.spec.*container.*_probe.http_get.path",
      "spec.job_template.spec.template.spec.*container.*_probe.http_get.path",
      "spec.*container.lifecycle.*.http_get.path",
      "spec.template.spec.*container.lifecycle.*.http_get.path",
      "spec.job_template.spec.template.spec.*container.lifecycle.*.http_get.path",
    ]
    when        = live == "/" && coalesce(value, "/") == "/"
    overwritten = true
    reason      = "The API server gives a request with no path the path `/`."
  }
  equivalent {
    attributes = [
      "spec.volume.azure_disk.fs_type",
      "spec.template.spec.volume.azure_disk.fs_type",
      "spec.job_template.spec.template.spec.volume.azure_disk.fs_type",
    ]
    when        = live == "ext4" && coalesce(value, "ext4") == "ext4"
    overwritten = true
    reason      = "The API server gives a disk with no file system type the type ext4."
  }
  equivalent {
    attributes = [
      "spec.volume.*.default_mode",
      "spec.template.spec.volume.*.default_mode",
      "spec.job_template.spec.template.spec.volume.*.default_mode",
      "spec.volume.*.items.mode",
      "spec.template.spec.volume.*.items.mode",
      "spec.job_template.spec.template.spec.volume.*.items.mode",
      "spec.volume.projected.sources.*.items.mode",
      "spec.template.spec.volume.projected.sources.*.items.mode",
      "spec.job_template.spec.template.spec.volume.projected.sources.*.items.mode",
    ]
    when        = parseint(value, 8) == parseint(live, 8)
    overwritten = true
    reason      = "It is the same octal number."
  }
  equivalent {
    attributes = [
      "spec.*container.security_context.capabilities.add",
      "spec.template.spec.*container.security_context.capabilities.add",
      "spec.job_template.spec.template.spec.*container.security_context.capabilities.add",
      "spec.*container.security_context.capabilities.drop",
      "spec.template.spec.*container.security_context.capabilities.drop",
      "spec.job_template.spec.template.spec.*container.security_context.capabilities.drop",
    ]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of capabilities has no meaning."
  }
  equivalent {
    attributes = [
      "spec.affinity",
      "spec.template.spec.affinity",
      "spec.job_template.spec.template.spec.affinity",
      "spec.dns_config",
      "spec.template.spec.dns_config",
      "spec.job_template.spec.template.spec.dns_config",
      "spec.security_context",
      "spec.template.spec.security_context",
      "spec.job_template.spec.template.spec.security_context",
    ]
    when = length(live) == 0 && alltrue([
      for setting in values(value[0]) : setting == null || setting == false || try(length(setting) == 0, false)
    ])
    overwritten = true
    reason      = "A block that sets nothing is the same as none."
  }
  # An empty value counts as null. The order of variables matters only where one refers to another or a
  # name comes twice. Projected volumes keep their order, because `implied` finds them by position. The
  # first toleration that matches a taint sets the time to eviction, so two that disagree on it keep theirs.
  equivalent {
    attributes = [
      "spec.*container.env",
      "spec.template.spec.*container.env",
      "spec.job_template.spec.template.spec.*container.env",
      "spec.*container.port",
      "spec.template.spec.*container.port",
      "spec.job_template.spec.template.spec.*container.port",
      "spec.toleration",
      "spec.template.spec.toleration",
      "spec.job_template.spec.template.spec.toleration",
      "spec.volume",
      "spec.template.spec.volume",
      "spec.job_template.spec.template.spec.volume",
    ]
    when = (
      !strcontains(jsonencode(live), "$(")
      && length(flatten([for item in live : try(item.projected, [])])) == 0
      && length(distinct(compact([for item in live : try(item.name, "")]))) == length(compact([for item in live : try(item.name, "")]))
      && alltrue([
        for one in live : alltrue([
          for other in live : anytrue([for name in ["effect", "key", "value"] : length(distinct(compact([one[name], other[name]]))) == 2])
          if compact([one.toleration_seconds]) != compact([other.toleration_seconds])
        ]) if can(one.toleration_seconds)
      ])
      && length(distinct([
        for items in [value, live] : sort([
          for item in items : replace(jsonencode(item), "/([{,]\"\\w+\"):(\"\"|false|0|\\[\\]|\\{\\})/", "$${1}:null")
        ])
      ])) == 1
    )
    overwritten = true
    reason      = "The order has no meaning."
  }
}
