rule "azurerm_virtual_machine" {
  id       = "/subscriptions/${split("/", config.network_interface_ids[0])[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/virtualMachines/${config.name}"
  examined = true

  directive {
    attributes = ["delete_os_disk_on_termination", "delete_data_disks_on_termination"]
    reason     = "Only decides which disks are deleted with the machine."
  }

  assumed {
    attributes = ["os_profile.admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["os_profile.admin_password"]
    when       = !anytrue(object.os_profile_linux_config[*].disable_password_authentication)
    reason     = "The machine accepts a password, which Azure never returns."
  }

  assumed {
    attributes = ["os_profile.custom_data"]
    reason     = "It is fixed at creation, and Azure never returns it."
  }

  assumed {
    attributes = ["os_profile_windows_config.additional_unattend_config.content"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["os_profile_windows_config.additional_unattend_config.content"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  unverified {
    attributes = ["license_type"]
    reason     = "The provider does not read it, and an update writes it."
  }

  read {
    attributes = ["availability_set_id", "proximity_placement_group_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes  = ["vm_size"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a machine size."
  }
}

rule "azurerm_virtual_machine_scale_set" {
  assumed {
    attributes = ["extension.protected_settings", "os_profile.admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
