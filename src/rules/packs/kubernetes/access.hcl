# hashicorp/kubernetes: roles, bindings and service accounts.

rule "kubernetes_service_account* | kubernetes_default_service_account*" {
  implied {
    attributes  = ["automount_service_account_token"]
    witnesses   = ["stored"]
    equals      = witness.stored.object.automountServiceAccountToken != false
    overwritten = true
    reason      = "The provider reports an unset field as false, but Kubernetes then mounts the token."
  }
}

# The provider's update writes every subject and every rule again, so the state's order need not be the cluster's.
rule "kubernetes_role_binding* | kubernetes_cluster_role_binding*" {
  equivalent {
    attributes = ["subject"]
    when = length(distinct([
      for subjects in [value, live] : sort([
        for subject in subjects : jsonencode([
          subject.kind, subject.name, compact([subject.api_group]), subject.kind == "ServiceAccount" ? subject.namespace : "",
        ])
      ])
    ])) == 1
    overwritten = true
    reason      = "The subjects are the same. Their order has no meaning, and a user or group has no namespace."
  }
}

rule "kubernetes_role | kubernetes_role_v1 | kubernetes_cluster_role | kubernetes_cluster_role_v1" {
  equivalent {
    attributes = ["rule"]
    when = length(distinct([
      for rules in [value, live] : toset([
        for rule in rules : jsonencode({ for name, members in rule : name => try(sort(distinct(members)), []) })
      ])
    ])) == 1
    overwritten = true
    reason      = "The rules grant the same. Their order has no meaning, nor has that of their members."
  }
}
