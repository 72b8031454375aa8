rule "azurerm_arc_kubernetes_cluster" {
  examined = true

  volatile {
    attributes = ["total_core_count", "total_node_count"]
    reason     = "It follows the size of the cluster."
  }
}

rule "azurerm_arc_kubernetes_cluster_extension" {
  examined = true

  volatile {
    attributes = ["current_version"]
    reason     = "Automatic upgrades change it."
  }

  assumed {
    attributes = ["configuration_protected_settings"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_arc_kubernetes_flux_configuration" {
  examined = true

  assumed {
    attributes = [
      "blob_storage.account_key", "blob_storage.sas_token",
      "blob_storage.service_principal.client_certificate_base64",
      "blob_storage.service_principal.client_certificate_password",
      "blob_storage.service_principal.client_secret", "bucket.secret_key_base64",
      "git_repository.https_key_base64", "git_repository.ssh_private_key_base64",
    ]
    reason = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_arc_kubernetes_provisioned_cluster" {
  examined = true

  volatile {
    attributes = ["total_core_count", "total_node_count"]
    reason     = "It follows the size of the cluster."
  }
}
