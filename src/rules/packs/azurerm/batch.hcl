rule "azurerm_batch_account" {
  unverified {
    attributes = ["key_vault_reference"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_batch_application" { examined = true }

rule "azurerm_batch_certificate" {
  examined = true

  assumed {
    attributes = ["certificate", "password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_batch_job" {
  id       = "${config.batch_pool_id}/jobs/${config.name}"
  examined = true
}

rule "azurerm_batch_pool" {
  examined = true

  assumed {
    attributes = [
      "container_configuration.container_registries.password", "extensions.protected_settings",
      "mount.azure_blob_file_system.account_key", "mount.azure_blob_file_system.sas_key",
      "mount.azure_file_share.account_key", "mount.cifs_mount.password", "start_task.container.registry.password",
      "user_accounts.linux_user_configuration.ssh_private_key", "user_accounts.password",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  directive {
    attributes = ["stop_pending_resize_operation", "fixed_scale.node_deallocation_method"]
    reason     = "Only says how a later resize is to be carried out."
  }
}
