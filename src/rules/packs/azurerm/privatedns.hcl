rule "azurerm_private_dns_a_record" { examined = true }
rule "azurerm_private_dns_aaaa_record" { examined = true }
rule "azurerm_private_dns_cname_record" { examined = true }
rule "azurerm_private_dns_mx_record" { examined = true }
rule "azurerm_private_dns_ptr_record" { examined = true }
rule "azurerm_private_dns_srv_record" { examined = true }
rule "azurerm_private_dns_txt_record" { examined = true }

rule "azurerm_private_dns_zone" {
  examined = true

  volatile {
    attributes = ["number_of_record_sets", "soa_record.serial_number"]
    reason     = "It follows the records of the zone."
  }
}

rule "azurerm_private_dns_zone_virtual_network_link" { examined = true }
