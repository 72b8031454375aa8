rule "azurerm_orbital_contact" {
  id       = "${config.spacecraft_id}/contacts/${config.name}"
  examined = true
}

rule "azurerm_orbital_contact_profile" { examined = true }
rule "azurerm_orbital_spacecraft" { examined = true }
