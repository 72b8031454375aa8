rule "azurerm_cdn_endpoint_custom_domain" {
  id = "${config.cdn_endpoint_id}/customDomains/${config.name}"
}

rule "azurerm_cdn_frontdoor_custom_domain" {
  id       = "${config.cdn_frontdoor_profile_id}/customDomains/${config.name}"
  examined = true

  unverified {
    attributes = ["tls.cipher_suite"]
    reason     = "The provider leaves out the default cipher suite."
  }

  unchecked {
    attributes = ["tls.cipher_suite"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}

rule "azurerm_cdn_frontdoor_endpoint" {
  id       = "${config.cdn_frontdoor_profile_id}/afdEndpoints/${config.name}"
  examined = true
}

rule "azurerm_cdn_frontdoor_firewall_policy" { examined = true }

rule "azurerm_cdn_frontdoor_origin" {
  id       = "${config.cdn_frontdoor_origin_group_id}/origins/${config.name}"
  examined = true
}

rule "azurerm_cdn_frontdoor_origin_group" {
  id       = "${config.cdn_frontdoor_profile_id}/originGroups/${config.name}"
  examined = true
}

rule "azurerm_cdn_frontdoor_profile" { examined = true }

rule "azurerm_cdn_frontdoor_route" {
  id       = "${config.cdn_frontdoor_endpoint_id}/routes/${config.name}"
  examined = true

  directive {
    attributes = ["cdn_frontdoor_origin_ids"]
    reason     = "Only makes the route wait for its origins. The provider does not send it to Azure."
  }

  equivalent {
    attributes  = ["patterns_to_match", "cache.content_types_to_compress", "cache.query_strings"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_cdn_frontdoor_rule" {
  id = "${config.cdn_frontdoor_rule_set_id}/rules/${config.name}"
}

rule "azurerm_cdn_frontdoor_rule_set" {
  id       = "${config.cdn_frontdoor_profile_id}/ruleSets/${config.name}"
  examined = true
}

rule "azurerm_cdn_frontdoor_secret" {
  id       = "${config.cdn_frontdoor_profile_id}/secrets/${config.name}"
  examined = true
}

rule "azurerm_cdn_frontdoor_security_policy" { examined = true }
rule "azurerm_cdn_profile" { examined = true }
