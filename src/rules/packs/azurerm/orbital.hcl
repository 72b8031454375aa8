rule "azurerm_orbital_contact" {
  id = "${config.spacecraft_id}/contacts/${config.name}"
}
