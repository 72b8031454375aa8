rule "azurerm_private_dns_resolver" {
  id       = "/subscriptions/${split("/", config.virtual_network_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsResolvers/${config.name}"
  examined = true
}

rule "azurerm_private_dns_resolver_dns_forwarding_ruleset" { examined = true }

rule "azurerm_private_dns_resolver_forwarding_rule" {
  id       = "${config.dns_forwarding_ruleset_id}/forwardingRules/${config.name}"
  examined = true
}

rule "azurerm_private_dns_resolver_inbound_endpoint" {
  id       = "${config.private_dns_resolver_id}/inboundEndpoints/${config.name}"
  examined = true
}

rule "azurerm_private_dns_resolver_outbound_endpoint" {
  id       = "${config.private_dns_resolver_id}/outboundEndpoints/${config.name}"
  examined = true
}

rule "azurerm_private_dns_resolver_virtual_network_link" {
  id       = "${config.dns_forwarding_ruleset_id}/virtualNetworkLinks/${config.name}"
  examined = true
}
