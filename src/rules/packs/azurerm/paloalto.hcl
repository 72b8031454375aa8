rule "azurerm_palo_alto_local_rulestack_certificate" {
  id = "${config.rulestack_id}/certificates/${config.name}"
}

rule "azurerm_palo_alto_local_rulestack_fqdn_list" {
  id = "${config.rulestack_id}/fqdnLists/${config.name}"
}

rule "azurerm_palo_alto_local_rulestack_prefix_list" {
  id = "${config.rulestack_id}/prefixLists/${config.name}"
}
