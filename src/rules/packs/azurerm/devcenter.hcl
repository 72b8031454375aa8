rule "azurerm_dev_center_attached_network" {
  id = "${config.dev_center_id}/attachedNetworks/${config.name}"
}

rule "azurerm_dev_center_dev_box_definition" {
  id = "${config.dev_center_id}/devBoxDefinitions/${config.name}"
}

rule "azurerm_dev_center_environment_type" {
  id = "${config.dev_center_id}/environmentTypes/${config.name}"
}

rule "azurerm_dev_center_gallery" {
  id = "${config.dev_center_id}/galleries/${config.name}"
}

rule "azurerm_dev_center_project_environment_type" {
  id = "${config.dev_center_project_id}/environmentTypes/${config.name}"
}

rule "azurerm_dev_center_project_pool" {
  id = "${config.dev_center_project_id}/pools/${config.name}"
}
