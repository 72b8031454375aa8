rule "azurerm_stack_hci_cluster" { examined = true }
rule "azurerm_stack_hci_deployment_setting" { examined = true }

rule "azurerm_stack_hci_extension" {
  id       = "${config.arc_setting_id}/extensions/${config.name}"
  examined = true

  assumed {
    attributes = ["protected_settings"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_stack_hci_logical_network" { examined = true }
rule "azurerm_stack_hci_marketplace_gallery_image" { examined = true }
rule "azurerm_stack_hci_network_interface" { examined = true }
rule "azurerm_stack_hci_storage_path" { examined = true }
rule "azurerm_stack_hci_virtual_hard_disk" { examined = true }
