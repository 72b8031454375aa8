# How `discover` lists the types that have no list call, or whose list call takes a parent.

rule "azurerm_virtual_network" {
  list {
    parent    = "azurerm_resource_group"
    arguments = { resource_group_name = object.name }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_subnet | azurerm_virtual_network_peering" {
  list {
    parent    = "azurerm_virtual_network"
    arguments = { virtual_network_id = object.id }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_network_security_rule" {
  list {
    parent    = "azurerm_network_security_group"
    arguments = { network_security_group_id = object.id }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_route" {
  list {
    parent    = "azurerm_route_table"
    arguments = { route_table_id = object.id }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_private_dns_a_record | azurerm_private_dns_cname_record | azurerm_private_dns_zone_virtual_network_link" {
  list {
    parent    = "azurerm_private_dns_zone"
    arguments = { private_dns_zone_id = object.id }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_redis_firewall_rule" {
  list {
    parent    = "azurerm_redis_cache"
    arguments = { redis_cache_id = object.id }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_mysql_flexible_database" {
  list {
    parent    = "azurerm_mysql_flexible_server"
    arguments = { flexible_server_id = object.id }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_mssql_database" {
  list {
    parent    = "azurerm_mssql_server"
    arguments = { mssql_server_id = object.id }
    reason    = "Azure lists these for one parent at a time."
  }
}

rule "azurerm_mssql_database" {
  skip {
    when   = object.name == "master"
    reason = "It comes with the server."
  }
}

rule "azurerm_mysql_flexible_database" {
  skip {
    when   = contains(["mysql", "sys", "information_schema", "performance_schema"], object.name)
    reason = "They come with the server."
  }
}

rule "azurerm_storage_container" {
  list {
    witness "azurerm_storage_containers" {
      storage_account_id = object.id
    }
    parent = "azurerm_storage_account"
    ids    = witness.containers[*].resource_manager_id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_public_ip_prefix" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/publicIPPrefixes"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_lb" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/loadBalancers"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_bastion_host" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/bastionHosts"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_dns_zone" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/dnsZones"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_private_link_service" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/privateLinkServices"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_network_watcher" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/networkWatchers"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_local_network_gateway" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/localNetworkGateways"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_virtual_network_gateway" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/virtualNetworkGateways"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_virtual_network_gateway_connection" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/connections"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_virtual_wan" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/virtualWans"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_express_route_circuit" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Network/expressRouteCircuits"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_linux_virtual_machine" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/virtualMachines"
    }
    ids    = witness.resources[*].id
    absent = "resource only supports"
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_windows_virtual_machine" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/virtualMachines"
    }
    ids    = witness.resources[*].id
    absent = "resource only supports"
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_linux_virtual_machine_scale_set" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/virtualMachineScaleSets"
    }
    ids    = witness.resources[*].id
    absent = "resource only supports"
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_windows_virtual_machine_scale_set" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/virtualMachineScaleSets"
    }
    ids    = witness.resources[*].id
    absent = "resource only supports"
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_managed_disk" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/disks"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_snapshot" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/snapshots"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_image" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/images"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_availability_set" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/availabilitySets"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_disk_encryption_set" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/diskEncryptionSets"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_proximity_placement_group" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/proximityPlacementGroups"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_shared_image_gallery" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/galleries"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_ssh_public_key" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Compute/sshPublicKeys"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_kubernetes_cluster" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.ContainerService/managedClusters"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_container_registry" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.ContainerRegistry/registries"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_container_group" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.ContainerInstance/containerGroups"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_container_app_environment" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.App/managedEnvironments"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_container_app" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.App/containerApps"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_static_web_app" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Web/staticSites"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_key_vault" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.KeyVault/vaults"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_user_assigned_identity" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.ManagedIdentity/userAssignedIdentities"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_log_analytics_workspace" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.OperationalInsights/workspaces"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_application_insights" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Insights/components"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_monitor_action_group" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Insights/actionGroups"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_monitor_metric_alert" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Insights/metricAlerts"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_monitor_activity_log_alert" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Insights/activityLogAlerts"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_monitor_autoscale_setting" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Insights/autoScaleSettings"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_monitor_data_collection_rule" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Insights/dataCollectionRules"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_monitor_scheduled_query_rules_alert_v2" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Insights/scheduledQueryRules"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_postgresql_flexible_server" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.DBforPostgreSQL/flexibleServers"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_cosmosdb_account" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.DocumentDB/databaseAccounts"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_eventhub_namespace" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.EventHub/namespaces"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_eventgrid_topic" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.EventGrid/topics"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_eventgrid_system_topic" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.EventGrid/systemTopics"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_api_management" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.ApiManagement/service"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_app_configuration" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.AppConfiguration/configurationStores"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_cdn_frontdoor_profile" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Cdn/profiles"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_data_factory" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.DataFactory/factories"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_databricks_workspace" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Databricks/workspaces"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_logic_app_workflow" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Logic/workflows"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_recovery_services_vault" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.RecoveryServices/vaults"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_search_service" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Search/searchServices"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_machine_learning_workspace" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.MachineLearningServices/workspaces"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_synapse_workspace" {
  list {
    witness "azurerm_resources" {
      type = "Microsoft.Synapse/workspaces"
    }
    ids    = witness.resources[*].id
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "azurerm_managed_disk" {
  skip {
    when   = can(regex("(?i)_OsDisk_1_[0-9a-f]{32}$", object.name))
    reason = "An operating system's disk is part of its virtual machine."
  }
}
