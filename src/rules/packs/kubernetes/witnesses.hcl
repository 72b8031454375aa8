# hashicorp/kubernetes: the witnesses that `implied` clauses name. `stored` is the object as the API server
# has it, in which an unset field is null.

rule "kubernetes_pod | kubernetes_pod_v1" {
  witness "kubernetes_resource" "stored" {
    api_version = "v1"
    kind        = "Pod"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_replication_controller*" {
  witness "kubernetes_resource" "stored" {
    api_version = "v1"
    kind        = "ReplicationController"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_deployment*" {
  witness "kubernetes_resource" "stored" {
    api_version = "apps/v1"
    kind        = "Deployment"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_daemon*" {
  witness "kubernetes_resource" "stored" {
    api_version = "apps/v1"
    kind        = "DaemonSet"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_stateful_set*" {
  witness "kubernetes_resource" "stored" {
    api_version = "apps/v1"
    kind        = "StatefulSet"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_job*" {
  witness "kubernetes_resource" "stored" {
    api_version = "batch/v1"
    kind        = "Job"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_cron_job*" {
  witness "kubernetes_resource" "stored" {
    api_version = "batch/v1"
    kind        = "CronJob"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_service_account* | kubernetes_default_service_account*" {
  witness "kubernetes_resource" "stored" {
    api_version = "v1"
    kind        = "ServiceAccount"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_horizontal_pod_autoscaler | kubernetes_horizontal_pod_autoscaler_v2*" {
  witness "kubernetes_resource" "stored" {
    api_version = "autoscaling/v2"
    kind        = "HorizontalPodAutoscaler"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_endpoint_slice_v1" {
  witness "kubernetes_resource" "stored" {
    api_version = "discovery.k8s.io/v1"
    kind        = "EndpointSlice"
    metadata {
      name      = object.metadata[0].name
      namespace = object.metadata[0].namespace
    }
  }
}

rule "kubernetes_validating_admission_policy_v1" {
  witness "kubernetes_resource" "stored" {
    api_version = "admissionregistration.k8s.io/v1"
    kind        = "ValidatingAdmissionPolicy"
    metadata {
      name = object.metadata.name
    }
  }
}

# The service account that the pods run as. It is a list, because the account need not exist.
rule "kubernetes_pod | kubernetes_pod_v1 | kubernetes_deployment* | kubernetes_daemon* | kubernetes_stateful_set* | kubernetes_replication_controller* | kubernetes_job* | kubernetes_cron_job*" {
  witness "kubernetes_resources" "accounts" {
    api_version = "v1"
    kind        = "ServiceAccount"
    namespace   = object.metadata[0].namespace
    field_selector = "metadata.name=${coalesce(try(
      object.spec[0].job_template[0].spec[0].template[0].spec[0],
      object.spec[0].template[0].spec[0],
      object.spec[0],
    ).service_account_name, "default")}"
  }
}
