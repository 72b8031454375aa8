# hashicorp/kubernetes. Labels and annotations under kubernetes.io, a Secret's `binary_data` and a
# StatefulSet's `update_strategy` need no rule: Read reports them once asked, which a decoy shows.

rule "kubernetes_*" {
  volatile {
    attributes = ["metadata.resource_version", "metadata.generation", "metadata.uid", "status"]
    reason     = "The API server maintains it."
  }
  directive {
    attributes = ["wait_for_*", "wait_until_bound", "target_state"]
    reason     = "Steers what the provider waits for."
  }
  directive {
    attributes = ["auto_approve"]
    reason     = "Steers whether the provider approves the request that it creates."
  }
}

rule "kubernetes_config_map | kubernetes_config_map_v1 | kubernetes_secret | kubernetes_secret_v1" {
  id = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
}

rule "kubernetes_cron_job* | kubernetes_daemon* | kubernetes_deployment* | kubernetes_job* | kubernetes_pod* | kubernetes_replication_controller* | kubernetes_stateful_set*" {
  id = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
}

rule "kubernetes_endpoints* | kubernetes_ingress | kubernetes_ingress_v1 | kubernetes_network_policy* | kubernetes_service* | kubernetes_default_service_account*" {
  id = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
}

rule "kubernetes_horizontal_pod_autoscaler* | kubernetes_limit_range* | kubernetes_persistent_volume_claim* | kubernetes_resource_quota* | kubernetes_role*" {
  id = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
}

rule "kubernetes_api_service* | kubernetes_cluster_role* | kubernetes_csi_driver* | kubernetes_ingress_class* | kubernetes_namespace* | kubernetes_*_webhook_configuration*" {
  id = config.metadata[0].name
}

rule "kubernetes_persistent_volume | kubernetes_persistent_volume_v1 | kubernetes_priority_class* | kubernetes_runtime_class* | kubernetes_storage_class*" {
  id = config.metadata[0].name
}

rule "kubernetes_validating_admission_policy_v1" {
  id = config.metadata.name
}

rule "kubernetes_secret | kubernetes_secret_v1" {
  # Until the state has a revision, Read reports every key under `data`, write-only or not.
  read {
    attributes = ["data_wo_revision"]
    when       = config.data_wo != null && config.binary_data_wo == null && config.binary_data == null && length(object.data) > 0
    confirm    = alltrue([for key, secret in config.data_wo : lookup(object.data, key, null) == secret]) && length(setsubtract(keys(object.data), keys(config.data_wo))) == 0 ? true : (object.type == "Opaque" ? false : null)
    reason     = "The write-only data is what the cluster has."
  }
  read {
    attributes = ["binary_data_wo_revision"]
    when       = config.binary_data_wo != null && length(object.data) > 0
    probe      = { binary_data = { for key in keys(config.binary_data_wo) : key => "AA==" } }
    confirm    = probed.binary_data == config.binary_data_wo
    reason     = "The write-only data is what the cluster has."
  }
  withheld {
    attributes = ["data"]
    when       = config.data_wo != null || config.binary_data_wo != null
    reason     = "Read reports write-only data here."
  }
}

rule "kubernetes_manifest" {
  id = join(",", compact([
    "apiVersion=${config.manifest.apiVersion}",
    "kind=${config.manifest.kind}",
    try("namespace=${config.manifest.metadata.namespace}", ""),
    "name=${config.manifest.metadata.name}",
  ]))

  module "kubernetes_manifest" {
    attributes = ["manifest"]
    when       = object.manifest == null
    witness "kubernetes_resource" {
      api_version = object.object.apiVersion
      kind        = object.object.kind
      metadata {
        name      = object.object.metadata.name
        namespace = try(object.object.metadata.namespace, null)
      }
    }
    # A definition is named after its plural, which nearly always follows from the kind. A group
    # without a dot is built in, so the expression fails and no call is made.
    witness "kubernetes_resource" {
      api_version = "apiextensions.k8s.io/v1"
      kind        = "CustomResourceDefinition"
      metadata {
        name = join(".", [
          replace(replace("${lower(object.object.kind)}s", "/(s|x|ch|sh)s$/", "$${1}es"), "/([^aeiou])ys$/", "$${1}ies"),
          regex("^(.+\\..+)/", object.object.apiVersion)[0],
        ])
      }
    }
    reason = "The live object has every field as configured."
  }
  directive {
    attributes = ["wait", "wait_for", "timeouts", "field_manager", "computed_fields"]
    reason     = "Steers how the provider applies the manifest."
  }
  omit {
    attributes = ["object"]
    reason     = "The provider derives it from the manifest."
  }
  secret {
    attributes = ["manifest.data", "manifest.stringData", "object.data", "object.stringData"]
    when       = try(object.manifest.kind, null) == "Secret" || try(object.object.kind, null) == "Secret"
    reason     = "It is a secret."
  }
}

rule "kubernetes_*" {
  identifies {
    attributes = ["metadata.uid"]
    reason     = "No two objects have the same UID, even in different clusters."
  }
}
