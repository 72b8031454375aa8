rule "azurerm_application_gateway" {
  id       = "/subscriptions/${split("/", config.gateway_ip_configuration[0].subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/applicationGateways/${config.name}"
  examined = true

  assumed {
    attributes = ["ssl_certificate.data", "ssl_certificate.password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["ssl_certificate.data", "ssl_certificate.password"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  unverified {
    attributes = ["authentication_certificate.data", "trusted_root_certificate.data"]
    reason     = "The provider does not read it, and an update writes it."
  }

  unchecked {
    attributes = ["authentication_certificate.data", "trusted_root_certificate.data"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  equivalent {
    attributes  = ["ssl_policy.disabled_protocols"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_application_security_group" { examined = true }

rule "azurerm_bastion_host" {
  id       = "/subscriptions/${split("/", config.ip_configuration[0].subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/bastionHosts/${config.name}"
  examined = true
}

rule "azurerm_custom_ip_prefix" { examined = true }

rule "azurerm_express_route_circuit" {
  examined = true

  assumed {
    attributes = ["authorization_key"]
    when       = try(length(object.express_route_port_id) > 0, false)
    reason     = "Azure accepts the secret but never returns it."
  }

  read {
    attributes = ["express_route_port_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }

  volatile {
    attributes = ["service_provider_provisioning_state"]
    reason     = "The connectivity provider changes it."
  }
}

rule "azurerm_express_route_circuit_authorization" {
  examined = true

  volatile {
    attributes = ["authorization_use_status"]
    reason     = "It changes when a connection uses the authorization."
  }
}

rule "azurerm_express_route_circuit_connection" {
  id = "${config.peering_id}/connections/${config.name}"
}

rule "azurerm_express_route_circuit_peering" {
  examined = true

  volatile {
    attributes = ["gateway_manager_etag"]
    reason     = "Azure changes it with every write."
  }

  assumed {
    attributes = ["shared_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_express_route_connection" {
  id       = "${config.express_route_gateway_id}/expressRouteConnections/${config.name}"
  examined = true

  secret {
    attributes = ["authorization_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  unverified {
    attributes = ["private_link_fast_path_enabled"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_express_route_gateway" { examined = true }
rule "azurerm_express_route_port" { examined = true }

rule "azurerm_express_route_port_authorization" {
  examined = true

  volatile {
    attributes = ["authorization_use_status"]
    reason     = "It changes when a connection uses the authorization."
  }
}

rule "azurerm_ip_group" { examined = true }
rule "azurerm_ip_group_cidr" { examined = true }

rule "azurerm_local_network_gateway" {
  examined = true

  equivalent {
    attributes  = ["address_space"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_nat_gateway" { examined = true }

rule "azurerm_nat_gateway_public_ip_association" {
  id       = "${config.nat_gateway_id}|${config.public_ip_address_id}"
  examined = true
}

rule "azurerm_nat_gateway_public_ip_prefix_association" { examined = true }
rule "azurerm_network_connection_monitor" { examined = true }
rule "azurerm_network_ddos_protection_plan" { examined = true }

rule "azurerm_network_interface" {
  id       = "/subscriptions/${split("/", config.ip_configuration[0].subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkInterfaces/${config.name}"
  examined = true
}

rule "azurerm_network_interface_application_gateway_backend_address_pool_association" { examined = true }

rule "azurerm_network_interface_application_security_group_association" {
  id       = "${config.network_interface_id}|${config.application_security_group_id}"
  examined = true
}

rule "azurerm_network_interface_backend_address_pool_association" {
  id       = "${config.network_interface_id}/ipConfigurations/${config.ip_configuration_name}|${config.backend_address_pool_id}"
  examined = true
}

rule "azurerm_network_interface_nat_rule_association" { examined = true }

rule "azurerm_network_interface_security_group_association" {
  id       = "${config.network_interface_id}|${config.network_security_group_id}"
  examined = true
}

rule "azurerm_network_manager" { examined = true }
rule "azurerm_network_manager_admin_rule" { examined = true }
rule "azurerm_network_manager_admin_rule_collection" { examined = true }

rule "azurerm_network_manager_connectivity_configuration" {
  id       = "${config.network_manager_id}/connectivityConfigurations/${config.name}"
  examined = true
}

rule "azurerm_network_manager_deployment" {
  examined = true

  unverified {
    attributes = ["triggers"]
    reason     = "A change to it makes the provider deploy again, which may be due."
  }

  unchecked {
    attributes = ["triggers"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }
}

rule "azurerm_network_manager_ipam_pool" {
  id       = "${config.network_manager_id}/ipamPools/${config.name}"
  examined = true
}

rule "azurerm_network_manager_ipam_pool_static_cidr" {
  id       = "${config.ipam_pool_id}/staticCidrs/${config.name}"
  examined = true
}

rule "azurerm_network_manager_management_group_connection" { examined = true }

rule "azurerm_network_manager_network_group" {
  id       = "${config.network_manager_id}/networkGroups/${config.name}"
  examined = true
}

rule "azurerm_network_manager_routing_configuration" {
  id       = "${config.network_manager_id}/routingConfigurations/${config.name}"
  examined = true
}

rule "azurerm_network_manager_routing_rule" {
  id       = "${config.rule_collection_id}/rules/${config.name}"
  examined = true
}

rule "azurerm_network_manager_routing_rule_collection" {
  id       = "${config.routing_configuration_id}/ruleCollections/${config.name}"
  examined = true
}

rule "azurerm_network_manager_scope_connection" {
  id       = "${config.network_manager_id}/scopeConnections/${config.name}"
  examined = true
}

rule "azurerm_network_manager_security_admin_configuration" {
  id       = "${config.network_manager_id}/securityAdminConfigurations/${config.name}"
  examined = true
}

rule "azurerm_network_manager_static_member" {
  id       = "${config.network_group_id}/staticMembers/${config.name}"
  examined = true
}

rule "azurerm_network_manager_subscription_connection" { examined = true }

rule "azurerm_network_manager_verifier_workspace" {
  id       = "${config.network_manager_id}/verifierWorkspaces/${config.name}"
  examined = true
}

rule "azurerm_network_manager_verifier_workspace_reachability_analysis_intent" {
  id       = "${config.verifier_workspace_id}/reachabilityAnalysisIntents/${config.name}"
  examined = true
}

rule "azurerm_network_packet_capture" { examined = true }
rule "azurerm_network_profile" { examined = true }
rule "azurerm_network_security_group" { examined = true }
rule "azurerm_network_security_perimeter" { examined = true }

rule "azurerm_network_security_perimeter_access_rule" {
  id       = "${config.network_security_perimeter_profile_id}/accessRules/${config.name}"
  examined = true
}

rule "azurerm_network_security_perimeter_association" { examined = true }

rule "azurerm_network_security_perimeter_profile" {
  id       = "${config.network_security_perimeter_id}/profiles/${config.name}"
  examined = true
}

rule "azurerm_network_security_rule" { examined = true }
rule "azurerm_network_watcher" { examined = true }
rule "azurerm_network_watcher_flow_log" { examined = true }
rule "azurerm_point_to_site_vpn_gateway" { examined = true }

rule "azurerm_private_endpoint" {
  id       = "/subscriptions/${split("/", config.subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateEndpoints/${config.name}"
  examined = true

  equivalent {
    attributes  = ["private_service_connection.private_connection_resource_alias"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the alias of a private link service."
  }

  equivalent {
    attributes  = ["private_service_connection.subresource_names"]
    when        = [for name in value : lower(name)] == [for name in live : lower(name)]
    overwritten = true
    reason      = "Azure ignores case in the names of subresources."
  }

  equivalent {
    attributes  = ["private_dns_zone_group.private_dns_zone_ids"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_private_endpoint_application_security_group_association" { examined = true }
rule "azurerm_private_link_service" { examined = true }
rule "azurerm_public_ip" { examined = true }
rule "azurerm_public_ip_prefix" { examined = true }
rule "azurerm_route" { examined = true }
rule "azurerm_route_filter" { examined = true }

rule "azurerm_route_map" {
  id       = "${config.virtual_hub_id}/routeMaps/${config.name}"
  examined = true
}

rule "azurerm_route_server" { examined = true }

rule "azurerm_route_server_bgp_connection" {
  id       = "${config.route_server_id}/bgpConnections/${config.name}"
  examined = true
}

rule "azurerm_route_table" { examined = true }

rule "azurerm_subnet" {
  examined = true

  equivalent {
    attributes  = ["address_prefixes", "delegation.service_delegation.actions"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_subnet_nat_gateway_association" {
  id       = config.subnet_id
  examined = true
}

rule "azurerm_subnet_network_security_group_association" {
  id       = config.subnet_id
  examined = true
}

rule "azurerm_subnet_route_table_association" {
  id       = config.subnet_id
  examined = true
}

rule "azurerm_subnet_service_endpoint_storage_policy" { examined = true }
rule "azurerm_virtual_hub" { examined = true }

rule "azurerm_virtual_hub_bgp_connection" {
  id       = "${config.virtual_hub_id}/bgpConnections/${config.name}"
  examined = true
}

rule "azurerm_virtual_hub_connection" {
  id       = "${config.virtual_hub_id}/hubVirtualNetworkConnections/${config.name}"
  examined = true
}

rule "azurerm_virtual_hub_ip" {
  id       = "${config.virtual_hub_id}/ipConfigurations/${config.name}"
  examined = true
}

rule "azurerm_virtual_hub_route_table" {
  id       = "${config.virtual_hub_id}/hubRouteTables/${config.name}"
  examined = true
}

rule "azurerm_virtual_hub_route_table_route" {
  id       = "${config.route_table_id}/routes/${config.name}"
  examined = true
}

rule "azurerm_virtual_hub_routing_intent" {
  id       = "${config.virtual_hub_id}/routingIntent/${config.name}"
  examined = true
}

rule "azurerm_virtual_hub_security_partner_provider" { examined = true }

rule "azurerm_virtual_machine_packet_capture" {
  id       = "${config.network_watcher_id}/packetCaptures/${config.name}"
  examined = true
}

rule "azurerm_virtual_machine_scale_set_packet_capture" {
  id       = "${config.network_watcher_id}/packetCaptures/${config.name}"
  examined = true
}

rule "azurerm_virtual_network" { examined = true }
rule "azurerm_virtual_network_dns_servers" { examined = true }

rule "azurerm_virtual_network_gateway" {
  id       = "/subscriptions/${split("/", config.ip_configuration[0].subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/virtualNetworkGateways/${config.name}"
  examined = true

  read {
    attributes = ["default_local_network_gateway_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_virtual_network_gateway_connection" {
  id       = "/subscriptions/${split("/", config.virtual_network_gateway_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/connections/${config.name}"
  examined = true

  assumed {
    attributes = ["authorization_key"]
    when       = object.type == "ExpressRoute"
    reason     = "Azure accepts the secret but never returns it."
  }

  read {
    attributes = [
      "express_route_circuit_id", "peer_virtual_network_gateway_id", "local_network_gateway_id", "ipsec_policy",
    ]
    confirm = false
    reason  = "The provider reports it whenever the live object has it."
  }

  equivalent {
    attributes = [
      "local_azure_ip_address_enabled", "express_route_gateway_bypass", "private_link_fast_path_enabled",
      "use_policy_based_traffic_selectors",
    ]
    when   = value == false && live == null
    reason = "Azure leaves it out when it is switched off."
  }
}

rule "azurerm_virtual_network_gateway_nat_rule" { examined = true }

rule "azurerm_virtual_network_peering" {
  examined = true

  unverified {
    attributes = ["triggers"]
    reason     = "A change to it makes the provider synchronise the peering, which may be due."
  }

  unchecked {
    attributes = ["triggers"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }

  equivalent {
    attributes  = ["local_subnet_names", "remote_subnet_names"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_virtual_wan" { examined = true }

rule "azurerm_vpn_gateway" {
  id       = "/subscriptions/${split("/", config.virtual_hub_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/vpnGateways/${config.name}"
  examined = true
}

rule "azurerm_vpn_gateway_connection" {
  id       = "${config.vpn_gateway_id}/vpnConnections/${config.name}"
  examined = true

  secret {
    attributes = ["vpn_link.shared_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_vpn_gateway_nat_rule" {
  id       = "${config.vpn_gateway_id}/natRules/${config.name}"
  examined = true
}

rule "azurerm_vpn_server_configuration" {
  examined = true

  assumed {
    attributes = ["radius.server.secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_vpn_server_configuration_policy_group" {
  id       = "${config.vpn_server_configuration_id}/configurationPolicyGroups/${config.name}"
  examined = true
}

rule "azurerm_vpn_site" { examined = true }
rule "azurerm_web_application_firewall_policy" { examined = true }
