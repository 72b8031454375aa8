rule "azurerm_maps_account" { examined = true }

rule "azurerm_maps_creator" {
  id       = "${config.maps_account_id}/creators/${config.name}"
  examined = true
}
