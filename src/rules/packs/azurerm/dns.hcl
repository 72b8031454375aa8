rule "azurerm_dns_a_record" { examined = true }
rule "azurerm_dns_aaaa_record" { examined = true }
rule "azurerm_dns_caa_record" { examined = true }
rule "azurerm_dns_cname_record" { examined = true }
rule "azurerm_dns_mx_record" { examined = true }

rule "azurerm_dns_ns_record" {
  examined = true

  equivalent {
    attributes  = ["records"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_dns_ptr_record" { examined = true }
rule "azurerm_dns_srv_record" { examined = true }
rule "azurerm_dns_txt_record" { examined = true }

rule "azurerm_dns_zone" {
  examined = true

  volatile {
    attributes = ["number_of_record_sets"]
    reason     = "It follows the records of the zone."
  }
}

rule "azurerm_dns_cname_record|azurerm_private_dns_cname_record" {
  equivalent {
    attributes  = ["record"]
    when        = lower(trimsuffix(value, ".")) == lower(trimsuffix(live, "."))
    overwritten = true
    reason      = "It is the same host name, since case and a final dot have no effect."
  }
}
