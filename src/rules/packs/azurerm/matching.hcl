# How `--match` finds the object of a block. An ID starts with the subscription, which the provider knows.

rule "azurerm_*" {
  witness "azurerm_client_config" "account" {}
}

rule "azurerm_resource_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.name}"
}

rule "azurerm_virtual_network" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/virtualNetworks/${config.name}"
}

rule "azurerm_network_security_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkSecurityGroups/${config.name}"
}

rule "azurerm_public_ip" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/publicIPAddresses/${config.name}"
}

rule "azurerm_public_ip_prefix" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/publicIPPrefixes/${config.name}"
}

rule "azurerm_network_interface" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkInterfaces/${config.name}"
}

rule "azurerm_route_table" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/routeTables/${config.name}"
}

rule "azurerm_nat_gateway" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/natGateways/${config.name}"
}

rule "azurerm_lb" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/loadBalancers/${config.name}"
}

rule "azurerm_application_gateway" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/applicationGateways/${config.name}"
}

rule "azurerm_application_security_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/applicationSecurityGroups/${config.name}"
}

rule "azurerm_bastion_host" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/bastionHosts/${config.name}"
}

rule "azurerm_firewall" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/azureFirewalls/${config.name}"
}

rule "azurerm_firewall_policy" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/firewallPolicies/${config.name}"
}

rule "azurerm_ip_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/ipGroups/${config.name}"
}

rule "azurerm_dns_zone" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.name}"
}

rule "azurerm_private_dns_zone" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.name}"
}

rule "azurerm_private_endpoint" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateEndpoints/${config.name}"
}

rule "azurerm_private_link_service" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateLinkServices/${config.name}"
}

rule "azurerm_network_watcher" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkWatchers/${config.name}"
}

rule "azurerm_local_network_gateway" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/localNetworkGateways/${config.name}"
}

rule "azurerm_virtual_network_gateway" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/virtualNetworkGateways/${config.name}"
}

rule "azurerm_virtual_network_gateway_connection" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/connections/${config.name}"
}

rule "azurerm_virtual_wan" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/virtualWans/${config.name}"
}

rule "azurerm_express_route_circuit" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/expressRouteCircuits/${config.name}"
}

rule "azurerm_traffic_manager_profile" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/trafficManagerProfiles/${config.name}"
}

rule "azurerm_web_application_firewall_policy" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/applicationGatewayWebApplicationFirewallPolicies/${config.name}"
}

rule "azurerm_linux_virtual_machine | azurerm_windows_virtual_machine" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/virtualMachines/${config.name}"
}

rule "azurerm_linux_virtual_machine_scale_set | azurerm_windows_virtual_machine_scale_set" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/virtualMachineScaleSets/${config.name}"
}

rule "azurerm_managed_disk" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/disks/${config.name}"
}

rule "azurerm_snapshot" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/snapshots/${config.name}"
}

rule "azurerm_image" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/images/${config.name}"
}

rule "azurerm_availability_set" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/availabilitySets/${config.name}"
}

rule "azurerm_disk_encryption_set" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/diskEncryptionSets/${config.name}"
}

rule "azurerm_proximity_placement_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/proximityPlacementGroups/${config.name}"
}

rule "azurerm_shared_image_gallery" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/galleries/${config.name}"
}

rule "azurerm_ssh_public_key" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Compute/sshPublicKeys/${config.name}"
}

rule "azurerm_kubernetes_cluster" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.ContainerService/managedClusters/${config.name}"
}

rule "azurerm_container_registry" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.ContainerRegistry/registries/${config.name}"
}

rule "azurerm_container_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.ContainerInstance/containerGroups/${config.name}"
}

rule "azurerm_container_app_environment" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.App/managedEnvironments/${config.name}"
}

rule "azurerm_container_app" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.App/containerApps/${config.name}"
}

rule "azurerm_service_plan" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/serverFarms/${config.name}"
}

rule "azurerm_linux_web_app | azurerm_windows_web_app | azurerm_linux_function_app | azurerm_windows_function_app" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
}

rule "azurerm_static_web_app" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/staticSites/${config.name}"
}

rule "azurerm_storage_account" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Storage/storageAccounts/${config.name}"
}

rule "azurerm_key_vault" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.KeyVault/vaults/${config.name}"
}

rule "azurerm_user_assigned_identity" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.ManagedIdentity/userAssignedIdentities/${config.name}"
}

rule "azurerm_log_analytics_workspace" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.OperationalInsights/workspaces/${config.name}"
}

rule "azurerm_application_insights" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Insights/components/${config.name}"
}

rule "azurerm_monitor_action_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Insights/actionGroups/${config.name}"
}

rule "azurerm_monitor_metric_alert" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Insights/metricAlerts/${config.name}"
}

rule "azurerm_monitor_activity_log_alert" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Insights/activityLogAlerts/${config.name}"
}

rule "azurerm_monitor_autoscale_setting" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Insights/autoScaleSettings/${config.name}"
}

rule "azurerm_monitor_data_collection_rule" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Insights/dataCollectionRules/${config.name}"
}

rule "azurerm_monitor_scheduled_query_rules_alert_v2" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Insights/scheduledQueryRules/${config.name}"
}

rule "azurerm_postgresql_flexible_server" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DBforPostgreSQL/flexibleServers/${config.name}"
}

rule "azurerm_mysql_flexible_server" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DBforMySQL/flexibleServers/${config.name}"
}

rule "azurerm_mssql_server" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Sql/servers/${config.name}"
}

rule "azurerm_cosmosdb_account" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DocumentDB/databaseAccounts/${config.name}"
}

rule "azurerm_redis_cache" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Cache/redis/${config.name}"
}

rule "azurerm_servicebus_namespace" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.ServiceBus/namespaces/${config.name}"
}

rule "azurerm_eventhub_namespace" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.EventHub/namespaces/${config.name}"
}

rule "azurerm_eventgrid_topic" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.EventGrid/topics/${config.name}"
}

rule "azurerm_eventgrid_system_topic" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.EventGrid/systemTopics/${config.name}"
}

rule "azurerm_api_management" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.ApiManagement/service/${config.name}"
}

rule "azurerm_app_configuration" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.AppConfiguration/configurationStores/${config.name}"
}

rule "azurerm_automation_account" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Automation/automationAccounts/${config.name}"
}

rule "azurerm_cdn_frontdoor_profile" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Cdn/profiles/${config.name}"
}

rule "azurerm_cognitive_account" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.CognitiveServices/accounts/${config.name}"
}

rule "azurerm_data_factory" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DataFactory/factories/${config.name}"
}

rule "azurerm_databricks_workspace" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Databricks/workspaces/${config.name}"
}

rule "azurerm_logic_app_workflow" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Logic/workflows/${config.name}"
}

rule "azurerm_recovery_services_vault" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.RecoveryServices/vaults/${config.name}"
}

rule "azurerm_search_service" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Search/searchServices/${config.name}"
}

rule "azurerm_signalr_service" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.SignalRService/signalR/${config.name}"
}

rule "azurerm_machine_learning_workspace" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.MachineLearningServices/workspaces/${config.name}"
}

rule "azurerm_synapse_workspace" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Synapse/workspaces/${config.name}"
}

rule "azurerm_subnet" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/virtualNetworks/${config.virtual_network_name}/subnets/${config.name}"
}

rule "azurerm_virtual_network_peering" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/virtualNetworks/${config.virtual_network_name}/virtualNetworkPeerings/${config.name}"
}

rule "azurerm_network_security_rule" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/networkSecurityGroups/${config.network_security_group_name}/securityRules/${config.name}"
}

rule "azurerm_route" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/routeTables/${config.route_table_name}/routes/${config.name}"
}

rule "azurerm_private_dns_zone_virtual_network_link" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.private_dns_zone_name}/virtualNetworkLinks/${config.name}"
}

rule "azurerm_mysql_flexible_database" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DBforMySQL/flexibleServers/${config.server_name}/databases/${config.name}"
}

rule "azurerm_mysql_flexible_server_firewall_rule" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DBforMySQL/flexibleServers/${config.server_name}/firewallRules/${config.name}"
}

rule "azurerm_cosmosdb_sql_database" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DocumentDB/databaseAccounts/${config.account_name}/sqlDatabases/${config.name}"
}

rule "azurerm_cosmosdb_sql_container" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.DocumentDB/databaseAccounts/${config.account_name}/sqlDatabases/${config.database_name}/containers/${config.name}"
}

rule "azurerm_eventhub_consumer_group" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.EventHub/namespaces/${config.namespace_name}/eventhubs/${config.eventhub_name}/consumerGroups/${config.name}"
}

rule "azurerm_redis_firewall_rule" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Cache/redis/${config.redis_cache_name}/firewallRules/${config.name}"
}

rule "azurerm_dns_a_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/A/${config.name}"
}

rule "azurerm_private_dns_a_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.zone_name}/A/${config.name}"
}

rule "azurerm_dns_aaaa_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/AAAA/${config.name}"
}

rule "azurerm_private_dns_aaaa_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.zone_name}/AAAA/${config.name}"
}

rule "azurerm_dns_caa_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/CAA/${config.name}"
}

rule "azurerm_dns_cname_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/CNAME/${config.name}"
}

rule "azurerm_private_dns_cname_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.zone_name}/CNAME/${config.name}"
}

rule "azurerm_dns_mx_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/MX/${config.name}"
}

rule "azurerm_private_dns_mx_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.zone_name}/MX/${config.name}"
}

rule "azurerm_dns_ns_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/NS/${config.name}"
}

rule "azurerm_dns_ptr_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/PTR/${config.name}"
}

rule "azurerm_private_dns_ptr_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.zone_name}/PTR/${config.name}"
}

rule "azurerm_dns_srv_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/SRV/${config.name}"
}

rule "azurerm_private_dns_srv_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.zone_name}/SRV/${config.name}"
}

rule "azurerm_dns_txt_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/dnsZones/${config.zone_name}/TXT/${config.name}"
}

rule "azurerm_private_dns_txt_record" {
  id = "/subscriptions/${witness.account.subscription_id}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/privateDnsZones/${config.zone_name}/TXT/${config.name}"
}

rule "azurerm_key_vault_secret" {
  find {
    witness "azurerm_key_vault_secret" {
      name         = config.name
      key_vault_id = config.key_vault_id
    }
    id     = witness.id
    absent = "does not exist"
    reason = "Its ID ends in its current version."
  }
}

rule "azurerm_key_vault_key" {
  find {
    witness "azurerm_key_vault_key" {
      name         = config.name
      key_vault_id = config.key_vault_id
    }
    id     = witness.id
    absent = "was not found"
    reason = "Its ID ends in its current version."
  }
}

rule "azurerm_key_vault_certificate" {
  find {
    witness "azurerm_key_vault_certificate" {
      name         = config.name
      key_vault_id = config.key_vault_id
    }
    id     = witness.id
    absent = "was not found"
    reason = "Its ID ends in its current version."
  }
}

rule "azurerm_role_assignment" {
  names {
    equals = [lower(object.scope), object.principal_id, lower(coalesce(object.role_definition_name))]
    reason = "It gives the block's role to the block's principal, in the same scope."
  }
  find {
    witness "azurerm_role_assignments" {
      scope          = config.scope
      principal_id   = config.principal_id
      limit_at_scope = true
    }
    ids    = witness.role_assignments[*].role_assignment_id
    reason = "A data source lists the assignments of a principal."
  }
}
