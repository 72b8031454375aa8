rule "azurerm_maps_creator" {
  id = "${config.maps_account_id}/creators/${config.name}"
}
