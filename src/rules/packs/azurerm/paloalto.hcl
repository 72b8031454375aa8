rule "azurerm_palo_alto_local_rulestack" { examined = true }

rule "azurerm_palo_alto_local_rulestack_certificate" {
  id       = "${config.rulestack_id}/certificates/${config.name}"
  examined = true
}

rule "azurerm_palo_alto_local_rulestack_fqdn_list" {
  id       = "${config.rulestack_id}/fqdnLists/${config.name}"
  examined = true
}

rule "azurerm_palo_alto_local_rulestack_outbound_trust_certificate_association" { examined = true }
rule "azurerm_palo_alto_local_rulestack_outbound_untrust_certificate_association" { examined = true }

rule "azurerm_palo_alto_local_rulestack_prefix_list" {
  id       = "${config.rulestack_id}/prefixLists/${config.name}"
  examined = true
}

rule "azurerm_palo_alto_local_rulestack_rule" { examined = true }
rule "azurerm_palo_alto_next_generation_firewall_virtual_hub_local_rulestack" { examined = true }
rule "azurerm_palo_alto_next_generation_firewall_virtual_hub_panorama" { examined = true }
rule "azurerm_palo_alto_next_generation_firewall_virtual_hub_strata_cloud_manager" { examined = true }
rule "azurerm_palo_alto_next_generation_firewall_virtual_network_local_rulestack" { examined = true }
rule "azurerm_palo_alto_next_generation_firewall_virtual_network_panorama" { examined = true }
rule "azurerm_palo_alto_next_generation_firewall_virtual_network_strata_cloud_manager" { examined = true }
rule "azurerm_palo_alto_virtual_network_appliance" { examined = true }
