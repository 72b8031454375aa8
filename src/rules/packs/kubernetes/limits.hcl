# hashicorp/kubernetes: limit ranges and autoscalers. Elsewhere the provider itself compares quantities.

rule "kubernetes_limit_range*" {
  equivalent {
    attributes = ["spec.limit.default_request", "spec.limit.max", "spec.limit.max_limit_request_ratio", "spec.limit.min"]
    when = length(distinct([
      for amounts in [value, live] : { for name, amount in amounts : name => kubernetes_quantity(amount) }
    ])) == 1
    overwritten = true
    reason      = "The quantities are the same."
  }
  equivalent {
    attributes = ["spec.limit.default"]
    when = length(distinct([
      for amounts in [value, live] : {
        for name, amount in merge(object.spec[0].limit[indexes[1]].type == "Container" ? object.spec[0].limit[indexes[1]].max : null, amounts) :
        name => kubernetes_quantity(amount)
      }
    ])) == 1
    overwritten = true
    reason      = "The quantities are the same. For containers, the API server takes a missing default from the maximum."
  }
}

rule "kubernetes_horizontal_pod_autoscaler | kubernetes_horizontal_pod_autoscaler_v2*" {
  equivalent {
    attributes  = ["spec.metric.*.target.average_value", "spec.metric.*.target.value"]
    when        = kubernetes_quantity(value) == kubernetes_quantity(live)
    overwritten = true
    reason      = "It is the same quantity."
  }
  equivalent {
    attributes  = ["spec.behavior.*.select_policy"]
    when        = live == "Max" && coalesce(value, "Max") == "Max"
    overwritten = true
    reason      = "The API server selects Max where nothing is selected."
  }
  implied {
    attributes  = ["spec.behavior.scale_down.stabilization_window_seconds"]
    when        = value != null
    witnesses   = ["stored"]
    equals      = coalesce(witness.stored.object.spec.behavior.scaleDown.stabilizationWindowSeconds, 300)
    overwritten = true
    reason      = "The provider reports an unset window as 0, but by default the controller then waits 300 seconds."
  }
}
