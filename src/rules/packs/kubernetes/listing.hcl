# How `discover` lists the objects of a cluster. Those that a controller made for another object are left out.

rule "kubernetes_namespace_v1" {
  list {
    witness "kubernetes_all_namespaces" {}
    ids    = witness.namespaces
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
  skip {
    when       = object.id == "default"
    keep_parts = true
    reason     = "It comes with the cluster."
  }
  skip {
    when   = startswith(object.id, "kube-")
    reason = "They come with the cluster."
  }
}

rule "kubernetes_config_map_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "v1"
      kind        = "ConfigMap"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_secret_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "v1"
      kind        = "Secret"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_service_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "v1"
      kind        = "Service"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_service_account_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "v1"
      kind        = "ServiceAccount"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_persistent_volume_claim_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "v1"
      kind        = "PersistentVolumeClaim"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_resource_quota_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "v1"
      kind        = "ResourceQuota"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_limit_range_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "v1"
      kind        = "LimitRange"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_deployment_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "apps/v1"
      kind        = "Deployment"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_stateful_set_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "apps/v1"
      kind        = "StatefulSet"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_daemon_set_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "apps/v1"
      kind        = "DaemonSet"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_cron_job_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "batch/v1"
      kind        = "CronJob"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_ingress_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "networking.k8s.io/v1"
      kind        = "Ingress"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_network_policy_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "networking.k8s.io/v1"
      kind        = "NetworkPolicy"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_horizontal_pod_autoscaler_v2" {
  list {
    witness "kubernetes_resources" {
      api_version = "autoscaling/v2"
      kind        = "HorizontalPodAutoscaler"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_pod_disruption_budget_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "policy/v1"
      kind        = "PodDisruptionBudget"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_role_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "rbac.authorization.k8s.io/v1"
      kind        = "Role"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_role_binding_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "rbac.authorization.k8s.io/v1"
      kind        = "RoleBinding"
      namespace   = object.id
    }
    parent = "kubernetes_namespace_v1"
    ids    = [for it in witness.objects : "${object.id}/${it.metadata.name}" if !can(it.metadata.ownerReferences[0].kind)]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_cluster_role_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "rbac.authorization.k8s.io/v1"
      kind        = "ClusterRole"
    }
    ids    = [for it in witness.objects : it.metadata.name if !can(coalesce(it.metadata.labels["kubernetes.io/bootstrapping"]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_cluster_role_binding_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "rbac.authorization.k8s.io/v1"
      kind        = "ClusterRoleBinding"
    }
    ids    = [for it in witness.objects : it.metadata.name if !can(coalesce(it.metadata.labels["kubernetes.io/bootstrapping"]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_storage_class_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "storage.k8s.io/v1"
      kind        = "StorageClass"
    }
    ids    = [for it in witness.objects : it.metadata.name if !can(coalesce(it.metadata.labels["kubernetes.io/bootstrapping"]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_ingress_class_v1" {
  list {
    witness "kubernetes_resources" {
      api_version = "networking.k8s.io/v1"
      kind        = "IngressClass"
    }
    ids    = [for it in witness.objects : it.metadata.name if !can(coalesce(it.metadata.labels["kubernetes.io/bootstrapping"]))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "kubernetes_config_map_v1" {
  skip {
    when   = endswith(object.id, "/kube-root-ca.crt")
    reason = "It comes with the namespace."
  }
}

rule "kubernetes_service_account_v1" {
  skip {
    when   = endswith(object.id, "/default")
    reason = "It comes with the namespace."
  }
}

rule "kubernetes_service_v1" {
  skip {
    when   = object.id == "default/kubernetes"
    reason = "It comes with the cluster."
  }
}

rule "kubernetes_secret_v1" {
  skip {
    when   = startswith(object.type, "helm.sh/")
    reason = "They are Helm's records of its releases."
  }
}

rule "kubernetes_*" {
  names {
    equals = object.metadata[0].name
    reason = "It has the block's name."
  }
  environment {
    equals = distinct([for key, value in object.metadata[0].labels : lower(value) if contains(["env", "environment", "stage", "workspace"], lower(key))])
    reason = "Its labels put it in another environment."
  }
  tags {
    attributes = ["metadata.labels"]
    reason     = "An object's labels are in its metadata."
  }
  skip {
    when   = object.metadata[0].annotations["meta.helm.sh/release-name"] != null
    reason = "They belong to a Helm release."
  }
}
