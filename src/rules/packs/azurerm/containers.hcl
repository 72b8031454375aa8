rule "azurerm_container_connected_registry" {
  id       = "${config.container_registry_id}/connectedRegistries/${config.name}"
  examined = true
}

rule "azurerm_container_group" {
  examined = true

  assumed {
    attributes = [
      "*container.volume.storage_account_key", "diagnostics.log_analytics.workspace_key",
      "image_registry_credential.password",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = [
      "*container.volume.storage_account_key", "diagnostics.log_analytics.workspace_key",
      "image_registry_credential.password",
    ]
    when   = false
    reason = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  assumed {
    attributes = ["*container.secure_environment_variables"]
    when       = keys(value) == keys(live)
    guessed    = true
    reason     = "Azure reports the names of these variables, but not their values."
  }

  unchecked {
    attributes = ["*container.secure_environment_variables"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  assumed {
    attributes = ["*container.volume.secret"]
    reason     = "Azure accepts the secret but never returns it."
  }

  directive {
    attributes = ["network_profile_id"]
    reason     = "The provider no longer sends it to Azure."
  }
}

rule "azurerm_container_registry" { examined = true }
rule "azurerm_container_registry_agent_pool" { examined = true }
rule "azurerm_container_registry_scope_map" { examined = true }

rule "azurerm_container_registry_task" {
  id       = "${config.container_registry_id}/tasks/${config.name}"
  examined = true

  assumed {
    attributes = [
      "docker_step.context_access_token", "docker_step.secret_arguments", "encoded_step.secret_values",
      "file_step.context_access_token", "file_step.secret_values",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = [
      "base_image_trigger.update_trigger_endpoint", "registry_credential.custom", "source_trigger.authentication",
    ]
    reason = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_container_registry_task_schedule_run_now" { examined = true }
rule "azurerm_container_registry_token" { examined = true }
rule "azurerm_container_registry_webhook" { examined = true }

rule "azurerm_kubernetes_cluster" {
  examined = true

  directive {
    attributes = ["default_node_pool.temporary_name_for_rotation"]
    reason     = "Only names the pool that stands in while this one is rebuilt."
  }

  read {
    attributes = ["default_node_pool.name"]
    confirm    = true
    reason     = "The provider reports the first system pool, unless the state names another pool of the cluster."
  }

  # The data source looks in the provider's subscription, where another cluster may have this name.
  implied {
    attributes = ["storage_profile"]
    witness "azurerm_kubernetes_cluster" {
      name                = object.name
      resource_group_name = object.resource_group_name
    }
    equals = lower(witness.id) != lower(object.id) ? null : length(config.storage_profile) > 0 || anytrue([
      for drivers in witness.storage_profile :
      drivers.blob_driver_enabled || !drivers.disk_driver_enabled || !drivers.file_driver_enabled || !drivers.snapshot_controller_enabled
    ]) ? witness.storage_profile : null
    reason = "The data source reports the storage drivers, which the resource does not."
  }

  assumed {
    attributes = ["service_principal.client_secret", "windows_profile.admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["service_principal.client_secret", "windows_profile.admin_password"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  equivalent {
    attributes = [
      "image_cleaner_enabled", "azure_policy_enabled", "http_application_routing_enabled",
      "open_service_mesh_enabled",
    ]
    when   = value == false && live == null
    reason = "Azure leaves it out when it is switched off."
  }

  read {
    attributes = [
      "image_cleaner_enabled", "image_cleaner_interval_hours", "azure_policy_enabled",
      "http_application_routing_enabled", "open_service_mesh_enabled", "aci_connector_linux",
      "confidential_computing", "oms_agent", "ingress_application_gateway", "key_vault_secrets_provider",
    ]
    confirm = false
    reason  = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes  = ["default_node_pool.vm_size"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a machine size."
  }

  equivalent {
    attributes  = ["node_resource_group"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a resource group."
  }

  equivalent {
    attributes  = ["linux_profile.ssh_key.key_data"]
    when        = trimspace(value) == trimspace(live)
    overwritten = true
    reason      = "It is the same key, apart from the white space around it."
  }

  equivalent {
    attributes = [
      "azure_active_directory_role_based_access_control.admin_group_object_ids", "web_app_routing.dns_zone_ids",
    ]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }

  volatile {
    attributes = ["current_kubernetes_version"]
    reason     = "Automatic upgrades change it."
  }
}

rule "azurerm_kubernetes_cluster_deployment_safeguard" { examined = true }

rule "azurerm_kubernetes_cluster_extension" {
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

rule "azurerm_kubernetes_cluster_node_pool" {
  id       = "${config.kubernetes_cluster_id}/agentPools/${config.name}"
  examined = true

  directive {
    attributes = ["temporary_name_for_rotation"]
    reason     = "Only names the pool that stands in while this one is rebuilt."
  }

  read {
    attributes = ["gpu_instance", "snapshot_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes  = ["vm_size"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a machine size."
  }

  equivalent {
    attributes  = ["node_taints"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_kubernetes_cluster_trusted_access_role_binding" {
  id       = "${config.kubernetes_cluster_id}/trustedAccessRoleBindings/${config.name}"
  examined = true
}

rule "azurerm_kubernetes_fleet_manager" {
  examined = true

  unverified {
    attributes = ["hub_profile"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}

rule "azurerm_kubernetes_fleet_member" {
  id       = "${config.kubernetes_fleet_id}/members/${config.name}"
  examined = true
}

rule "azurerm_kubernetes_fleet_update_run" {
  id       = "${config.kubernetes_fleet_manager_id}/updateRuns/${config.name}"
  examined = true
}

rule "azurerm_kubernetes_fleet_update_strategy" {
  id       = "${config.kubernetes_fleet_manager_id}/updateStrategies/${config.name}"
  examined = true
}

rule "azurerm_kubernetes_flux_configuration" {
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
