# hashicorp/kubernetes: import IDs, and what holds for every type. Labels and annotations under
# kubernetes.io need no rule: Read reports them once asked, which a decoy shows.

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
  identifies {
    attributes = ["metadata.uid"]
    reason     = "No two objects have the same UID, even in different clusters."
  }
}

rule "kubernetes_config_map | kubernetes_config_map_v1 | kubernetes_secret | kubernetes_secret_v1" {
  id       = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
  examined = true
}

rule "kubernetes_cron_job* | kubernetes_daemon* | kubernetes_deployment* | kubernetes_job* | kubernetes_pod* | kubernetes_replication_controller* | kubernetes_stateful_set*" {
  id       = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
  examined = true
}

rule "kubernetes_endpoint* | kubernetes_ingress | kubernetes_ingress_v1 | kubernetes_network_policy* | kubernetes_service* | kubernetes_default_service_account*" {
  id       = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
  examined = true
}

rule "kubernetes_horizontal_pod_autoscaler* | kubernetes_limit_range* | kubernetes_persistent_volume_claim* | kubernetes_resource_quota* | kubernetes_role*" {
  id       = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
  examined = true
}

rule "kubernetes_api_service* | kubernetes_cluster_role* | kubernetes_csi_driver* | kubernetes_ingress_class* | kubernetes_namespace* | kubernetes_*_webhook_configuration*" {
  id       = config.metadata[0].name
  examined = true
}

rule "kubernetes_persistent_volume | kubernetes_persistent_volume_v1 | kubernetes_priority_class* | kubernetes_runtime_class* | kubernetes_storage_class*" {
  id       = config.metadata[0].name
  examined = true
}

rule "kubernetes_validating_admission_policy_v1" {
  id       = config.metadata.name
  examined = true
}

# Read leaves out the keys under kubernetes.io that the state does not name, and an update leaves them alone.
# On these types, people set such keys to change what the object does.
rule "kubernetes_namespace*" {
  unchecked {
    attributes  = ["metadata.labels"]
    even_if_set = true
    reason      = "The provider reports a label under kubernetes.io, such as a pod security level, only if the block names it."
  }
}

rule "kubernetes_ingress* | kubernetes_storage_class*" {
  unchecked {
    attributes  = ["metadata.annotations"]
    even_if_set = true
    reason      = "The provider reports an annotation under kubernetes.io only if the block names it."
  }
}

rule "kubernetes_certificate_signing_request* | kubernetes_token_request_v1" {
  unverified {
    attributes = ["metadata", "spec"]
    reason     = "The provider reads nothing of a request, and the result that it needs comes only from creation."
  }
}

# No read or plan opens a file, so several roots can share the provider's process.
rule "kubernetes_*" {
  uses_folder = false
}
