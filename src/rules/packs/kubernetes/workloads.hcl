# hashicorp/kubernetes: the fields of workloads, outside their pods.

rule "kubernetes_deployment* | kubernetes_daemon* | kubernetes_stateful_set*" {
  equivalent {
    attributes = ["spec.template.metadata.annotations"]
    when = (
      !can(value["kubectl.kubernetes.io/restartedAt"])
      && jsonencode(merge({}, value)) == jsonencode({ for key, text in live : key => text if key != "kubectl.kubernetes.io/restartedAt" })
    )
    overwritten = true
    reason      = "The one further annotation only records the last `kubectl rollout restart`."
  }
}

rule "kubernetes_deployment*" {
  implied {
    attributes  = ["spec.paused"]
    witnesses   = ["stored"]
    equals      = witness.stored.object.spec.paused == true
    overwritten = true
    reason      = "The provider does not report it, but the API server does."
  }
}

rule "kubernetes_replication_controller*" {
  equivalent {
    attributes  = ["metadata.labels"]
    when        = try(length(value), 0) == 0 && live == object.spec[0].template[0].metadata[0].labels
    overwritten = true
    reason      = "The API server gives a controller with no labels those of its pods."
  }
}

rule "kubernetes_stateful_set*" {
  equivalent {
    attributes  = ["spec.volume_claim_template.metadata.namespace"]
    when        = live == "" && contains(["default", object.metadata[0].namespace], value)
    overwritten = true
    reason      = "Claims are made in the StatefulSet's namespace, whatever their template says."
  }
  # Read reports the strategy once the state has one. A block that names none means the default.
  implied {
    attributes = ["spec.update_strategy"]
    when       = length(value) == 0
    witnesses  = ["stored"]
    equals = [
      for strategy in [witness.stored.object.spec.updateStrategy] : {
        type           = strategy.type
        rolling_update = [for partition in compact([try(strategy.rollingUpdate.partition, null)]) : { partition = partition }]
      } if strategy.type != "RollingUpdate" || try(strategy.rollingUpdate.partition > 0, false)
    ]
    reason = "The provider reports it only if the block has one, but the API server always does."
  }
  equivalent {
    attributes  = ["spec.update_strategy.rolling_update"]
    when        = alltrue([for update in concat(value, live) : coalesce(update.partition, 0) == 0])
    overwritten = true
    reason      = "A rolling update with no partition has the partition 0."
  }
}

# The API server fills in no defaults in a cron job's template, and Read reports an unset number as 0.
rule "kubernetes_cron_job*" {
  implied {
    attributes = ["spec.job_template.spec.backoff_limit"]
    witnesses  = ["stored"]
    equals = coalesce(
      witness.stored.object.spec.jobTemplate.spec.backoffLimit,
      witness.stored.object.spec.jobTemplate.spec.backoffLimitPerIndex == null ? 6 : 2147483647,
    )
    overwritten = true
    reason      = "The provider reports an unset limit as 0, but a job then gets the default."
  }
  implied {
    attributes  = ["spec.job_template.spec.parallelism"]
    witnesses   = ["stored"]
    equals      = coalesce(witness.stored.object.spec.jobTemplate.spec.parallelism, 1)
    overwritten = true
    reason      = "The provider reports an unset number as 0, but a job then runs one pod at a time."
  }
  equivalent {
    attributes  = ["spec.job_template.spec.completion_mode"]
    when        = live == "" && value == "NonIndexed"
    overwritten = true
    reason      = "A job with no completion mode is not indexed."
  }
}

rule "kubernetes_job* | kubernetes_cron_job*" {
  implied {
    attributes = ["spec.completions", "spec.job_template.spec.completions"]
    witnesses  = ["stored"]
    equals = [
      for job in [try(witness.stored.object.spec.jobTemplate.spec, witness.stored.object.spec)] :
      coalesce(job.completions, coalesce(job.parallelism, 1) == 1 ? 1 : 0)
    ][0]
    overwritten = true
    reason      = "The provider reports an unset number as 0, but a job of one pod at a time then ends after one success."
  }
  unchecked {
    attributes = [
      "spec.backoff_limit_per_index",
      "spec.max_failed_indexes",
      "spec.job_template.spec.backoff_limit_per_index",
      "spec.job_template.spec.max_failed_indexes",
    ]
    even_if_set = true
    when        = live == 0 && try(object.spec[0].job_template[0], object).spec[0].completion_mode == "Indexed"
    reason      = "The provider reports 0 both for a limit of 0 and for no limit."
  }
}
