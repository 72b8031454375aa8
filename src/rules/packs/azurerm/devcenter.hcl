rule "azurerm_dev_center" { examined = true }

rule "azurerm_dev_center_attached_network" {
  id       = "${config.dev_center_id}/attachedNetworks/${config.name}"
  examined = true
}

rule "azurerm_dev_center_catalog" { examined = true }

rule "azurerm_dev_center_dev_box_definition" {
  id       = "${config.dev_center_id}/devBoxDefinitions/${config.name}"
  examined = true
}

rule "azurerm_dev_center_environment_type" {
  id       = "${config.dev_center_id}/environmentTypes/${config.name}"
  examined = true
}

rule "azurerm_dev_center_gallery" {
  id       = "${config.dev_center_id}/galleries/${config.name}"
  examined = true
}

rule "azurerm_dev_center_network_connection" {
  examined = true

  assumed {
    attributes = ["domain_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_dev_center_project" { examined = true }

rule "azurerm_dev_center_project_environment_type" {
  id       = "${config.dev_center_project_id}/environmentTypes/${config.name}"
  examined = true
}

rule "azurerm_dev_center_project_pool" {
  id       = "${config.dev_center_project_id}/pools/${config.name}"
  examined = true
}
