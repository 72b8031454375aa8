rule "azurerm_spring_cloud_accelerator" {
  id = "${config.spring_cloud_service_id}/applicationAccelerators/${config.name}"
}

rule "azurerm_spring_cloud_api_portal" {
  id = "${config.spring_cloud_service_id}/apiPortals/${config.name}"

  secret {
    attributes = ["sso.client_secret"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_spring_cloud_api_portal_custom_domain" {
  id = "${config.spring_cloud_api_portal_id}/domains/${config.name}"
}

rule "azurerm_spring_cloud_app_cosmosdb_association" {
  id = "${config.spring_cloud_app_id}/bindings/${config.name}"

  secret {
    attributes = ["cosmosdb_access_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_spring_cloud_app_dynamics_application_performance_monitoring" {
  id = "${config.spring_cloud_service_id}/apms/${config.name}"
}

rule "azurerm_spring_cloud_app_mysql_association" {
  id = "${config.spring_cloud_app_id}/bindings/${config.name}"
}

rule "azurerm_spring_cloud_app_redis_association" {
  id = "${config.spring_cloud_app_id}/bindings/${config.name}"

  secret {
    attributes = ["redis_access_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_spring_cloud_application_insights_application_performance_monitoring" {
  id = "${config.spring_cloud_service_id}/apms/${config.name}"

  secret {
    attributes = ["connection_string"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_spring_cloud_application_live_view" {
  id = "${config.spring_cloud_service_id}/applicationLiveViews/${config.name}"
}

rule "azurerm_spring_cloud_build_deployment" {
  id = "${config.spring_cloud_app_id}/deployments/${config.name}"
}

rule "azurerm_spring_cloud_build_pack_binding" {
  id = "${config.spring_cloud_builder_id}/buildPackBindings/${config.name}"
}

rule "azurerm_spring_cloud_configuration_service" {
  id = "${config.spring_cloud_service_id}/configurationServices/${config.name}"
}

rule "azurerm_spring_cloud_container_deployment" {
  id = "${config.spring_cloud_app_id}/deployments/${config.name}"
}

rule "azurerm_spring_cloud_customized_accelerator" {
  id = "${config.spring_cloud_accelerator_id}/customizedAccelerators/${config.name}"
}

rule "azurerm_spring_cloud_dev_tool_portal" {
  id = "${config.spring_cloud_service_id}/DevToolPortals/${config.name}"

  secret {
    attributes = ["sso.client_secret"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_spring_cloud_dynatrace_application_performance_monitoring" {
  id = "${config.spring_cloud_service_id}/apms/${config.name}"
}

rule "azurerm_spring_cloud_elastic_application_performance_monitoring" {
  id = "${config.spring_cloud_service_id}/apms/${config.name}"
}

rule "azurerm_spring_cloud_gateway" {
  id = "${config.spring_cloud_service_id}/gateways/${config.name}"

  secret {
    attributes = ["sso.client_secret"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_spring_cloud_gateway_custom_domain" {
  id = "${config.spring_cloud_gateway_id}/domains/${config.name}"
}

rule "azurerm_spring_cloud_gateway_route_config" {
  id = "${config.spring_cloud_gateway_id}/routeConfigs/${config.name}"
}

rule "azurerm_spring_cloud_java_deployment" {
  id = "${config.spring_cloud_app_id}/deployments/${config.name}"
}

rule "azurerm_spring_cloud_new_relic_application_performance_monitoring" {
  id = "${config.spring_cloud_service_id}/apms/${config.name}"
}

rule "azurerm_spring_cloud_service" {
  secret {
    attributes = ["trace.connection_string"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}

rule "azurerm_spring_cloud_storage" {
  id = "${config.spring_cloud_service_id}/storages/${config.name}"

  secret {
    attributes = ["storage_account_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}
