rule "azurerm_availability_set" {
  examined = true

  read {
    attributes = ["proximity_placement_group_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_capacity_reservation" {
  id       = "${config.capacity_reservation_group_id}/capacityReservations/${config.name}"
  examined = true
}

rule "azurerm_capacity_reservation_group" { examined = true }

rule "azurerm_dedicated_host" {
  id       = "${config.dedicated_host_group_id}/hosts/${config.name}"
  examined = true
}

rule "azurerm_dedicated_host_group" { examined = true }
rule "azurerm_disk_access" { examined = true }
rule "azurerm_disk_encryption_set" { examined = true }

rule "azurerm_gallery_application" {
  id       = "${config.gallery_id}/applications/${config.name}"
  examined = true
}

rule "azurerm_gallery_application_version" {
  id       = "${config.gallery_application_id}/versions/${config.name}"
  examined = true
}

rule "azurerm_image" { examined = true }

rule "azurerm_linux_virtual_machine" {
  id       = "/subscriptions/${split("/", config.network_interface_ids[0])[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/virtualMachines/${config.name}"
  examined = true

  assumed {
    attributes = ["admin_password"]
    when       = try(length(object.admin_username) > 0, false)
    guessed    = true
    reason     = "Azure never returns the password, and the importer stores a placeholder for it."
  }

  unchecked {
    attributes = ["admin_password"]
    when       = object.disable_password_authentication == false
    reason     = "The machine accepts a password, which Azure never returns."
  }

  assumed {
    attributes = ["custom_data"]
    when       = try(length(object.admin_username) > 0, false)
    reason     = "It is fixed at creation, and Azure never returns it."
  }
}

rule "azurerm_linux_virtual_machine_scale_set" {
  id       = "/subscriptions/${split("/", config.network_interface[0].ip_configuration[0].subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/virtualMachineScaleSets/${config.name}"
  examined = true

  unchecked {
    attributes = ["admin_password"]
    when       = object.disable_password_authentication == false
    reason     = "The machines accept a password, which Azure never returns."
  }
}

rule "azurerm_managed_disk" {
  examined = true

  read {
    attributes = ["logical_sector_size"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_managed_disk_sas_token" {
  assumed {
    attributes = ["access_level", "duration_in_seconds"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }
}

rule "azurerm_marketplace_agreement" { examined = true }

rule "azurerm_orchestrated_virtual_machine_scale_set" {
  assumed {
    attributes = [
      "extension.protected_settings", "os_profile.windows_configuration.additional_unattend_content.content",
      "os_profile.windows_configuration.admin_password",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["os_profile.linux_configuration.admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["os_profile.custom_data"]
    reason     = "Azure never returns it, and an update writes it."
  }
}

rule "azurerm_proximity_placement_group" { examined = true }
rule "azurerm_restore_point_collection" { examined = true }

rule "azurerm_shared_image" {
  examined = true

  read {
    attributes = ["end_of_life_date"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_shared_image_gallery" { examined = true }
rule "azurerm_shared_image_version" { examined = true }

rule "azurerm_snapshot" {
  examined = true

  # The data source looks in the provider's subscription, where another snapshot may have this name.
  read {
    attributes = ["source_resource_id", "source_uri"]
    witness "azurerm_snapshot" {
      name                = object.name
      resource_group_name = object.resource_group_name
    }
    confirm = lower(witness.id) == lower(object.id) && anytrue([
      for source in compact([witness.source_resource_id, witness.source_uri]) :
      startswith(source, "/") ? lower(source) == lower(value) : source == value
    ]) ? true : null
    reason = "The data source reports what the snapshot was taken from."
  }

  read {
    attributes = ["source_resource_id"]
    witness "azurerm_snapshot" {
      name                = object.name
      resource_group_name = object.resource_group_name
    }
    confirm = lower(witness.id) == lower(object.id) && length(witness.source_resource_id) > 0 ? false : null
    reason  = "The data source reports what the snapshot was taken from."
  }

  unchecked {
    attributes = ["source_resource_id", "source_uri"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_ssh_public_key" { examined = true }

rule "azurerm_virtual_machine_data_disk_attachment" {
  id       = "${config.virtual_machine_id}/dataDisks/${basename(config.managed_disk_id)}"
  examined = true
}

rule "azurerm_virtual_machine_extension" {
  id       = "${config.virtual_machine_id}/extensions/${config.name}"
  examined = true

  equivalent {
    attributes = ["settings"]
    when       = live == null && length(jsondecode(value)) == 0
    reason     = "Azure leaves out settings that are empty."
  }

  read {
    attributes = ["settings"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_virtual_machine_gallery_application_assignment" { examined = true }

rule "azurerm_virtual_machine_implicit_data_disk_from_source" {
  id       = "${config.virtual_machine_id}/dataDisks/${config.name}"
  examined = true
}

rule "azurerm_virtual_machine_restore_point" {
  id       = "${config.virtual_machine_restore_point_collection_id}/restorePoints/${config.name}"
  examined = true
}

rule "azurerm_virtual_machine_restore_point_collection" { examined = true }

rule "azurerm_virtual_machine_run_command" {
  id = "${config.virtual_machine_id}/runCommands/${config.name}"

  assumed {
    attributes = ["run_as_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["protected_parameter"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_virtual_machine_scale_set_extension" {
  id       = "${config.virtual_machine_scale_set_id}/extensions/${config.name}"
  examined = true
}

rule "azurerm_virtual_machine_scale_set_standby_pool" { examined = true }

rule "azurerm_windows_virtual_machine" {
  id       = "/subscriptions/${split("/", config.network_interface_ids[0])[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/virtualMachines/${config.name}"
  examined = true

  assumed {
    attributes = ["admin_password"]
    when       = try(length(object.admin_username) > 0, false)
    guessed    = true
    reason     = "Azure never returns the password, and the importer stores a placeholder for it."
  }

  assumed {
    attributes = ["custom_data"]
    when       = try(length(object.admin_username) > 0, false)
    reason     = "It is fixed at creation, and Azure never returns it."
  }

  assumed {
    attributes = ["additional_unattend_content.content"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["additional_unattend_content.content"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}

rule "azurerm_windows_virtual_machine_scale_set" {
  id       = "/subscriptions/${split("/", config.network_interface[0].ip_configuration[0].subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/virtualMachineScaleSets/${config.name}"
  examined = true

  assumed {
    attributes = ["additional_unattend_content.content"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["additional_unattend_content.content"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}

rule "azurerm_linux_virtual_machine|azurerm_windows_virtual_machine" {
  read {
    attributes = ["gallery_application", "os_image_notification", "termination_notification"]
    when       = !strcontains(jsonencode(value), "\"enabled\":false")
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes  = ["size"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a machine size."
  }

  equivalent {
    attributes = [
      "source_image_reference.publisher", "source_image_reference.offer", "source_image_reference.sku",
      "source_image_reference.version",
    ]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a marketplace image."
  }
}

rule "azurerm_linux_virtual_machine_scale_set|azurerm_windows_virtual_machine_scale_set" {
  assumed {
    attributes = ["admin_password"]
    guessed    = true
    reason     = "Azure never returns the password, and the importer stores a placeholder for it."
  }

  unverified {
    attributes = ["custom_data"]
    reason     = "Azure never returns it, and an update writes it."
  }

  assumed {
    attributes = ["extension.protected_settings"]
    reason     = "Azure accepts the secret but never returns it."
  }

  read {
    attributes = ["host_group_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes  = ["sku"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a machine size."
  }

  equivalent {
    attributes = [
      "source_image_reference.publisher", "source_image_reference.offer", "source_image_reference.sku",
      "source_image_reference.version",
    ]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a marketplace image."
  }
}

rule "azurerm_virtual_machine_extension|azurerm_virtual_machine_scale_set_extension" {
  assumed {
    attributes = ["protected_settings"]
    when       = length(object.protected_settings_from_key_vault) == 0
    reason     = "Azure accepts the secret but never returns it."
  }

  equivalent {
    attributes  = ["provision_after_extensions"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }

  equivalent {
    attributes  = ["publisher"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a publisher."
  }
}
