# hashicorp/kubernetes: admission webhooks and policies.

rule "kubernetes_*_webhook_configuration*" {
  equivalent {
    attributes  = ["webhook.rule.api_groups", "webhook.rule.api_versions", "webhook.rule.operations", "webhook.rule.resources"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order has no meaning."
  }
  equivalent {
    attributes  = ["webhook.namespace_selector", "webhook.object_selector"]
    when        = length(live) == 0 && alltrue([for part in values(value[0]) : try(length(part), 0) == 0])
    overwritten = true
    reason      = "An empty selector matches everything, as a missing one does."
  }
}

# Only the importer reads the specification. Read keeps whatever the state says.
rule "kubernetes_validating_admission_policy_v1" {
  implied {
    attributes = ["spec.validations.reason"]
    witnesses  = ["stored"]
    equals     = witness.stored.object.spec.validations[indexes[0]].reason
    reason     = "The provider does not report it, but the API server does."
  }
  equivalent {
    attributes = ["spec.match_constraints.match_policy"]
    when       = value == null && live == "Equivalent"
    reason     = "The API server gives a policy with no match policy this one."
  }
  equivalent {
    attributes = ["spec.match_constraints.*resource_rules.scope"]
    when       = value == "*" && live == null
    reason     = "The provider reports the scope `*` as none."
  }
  equivalent {
    attributes = [
      "spec.match_constraints.*resource_rules.api_groups",
      "spec.match_constraints.*resource_rules.api_versions",
      "spec.match_constraints.*resource_rules.operations",
      "spec.match_constraints.*resource_rules.resource_names",
      "spec.match_constraints.*resource_rules.resources",
    ]
    when   = toset(value) == toset(live)
    reason = "The order has no meaning."
  }
  read {
    attributes = ["spec", "metadata.labels", "metadata.annotations"]
    confirm    = false
    reason     = "The importer reports it whenever the policy has it."
  }
}
