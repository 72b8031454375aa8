rule "azurerm_spring_cloud_accelerator" {
  id       = "${config.spring_cloud_service_id}/applicationAccelerators/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_active_deployment" { examined = true }

rule "azurerm_spring_cloud_api_portal" {
  id       = "${config.spring_cloud_service_id}/apiPortals/${config.name}"
  examined = true

  secret {
    attributes = ["sso.client_secret"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = ["sso.client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_api_portal_custom_domain" {
  id       = "${config.spring_cloud_api_portal_id}/domains/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_app" { examined = true }

rule "azurerm_spring_cloud_app_cosmosdb_association" {
  id       = "${config.spring_cloud_app_id}/bindings/${config.name}"
  examined = true

  secret {
    attributes = ["cosmosdb_access_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = ["cosmosdb_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_app_dynamics_application_performance_monitoring" {
  id       = "${config.spring_cloud_service_id}/apms/${config.name}"
  examined = true

  assumed {
    attributes = ["agent_account_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["agent_account_name"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_spring_cloud_app_mysql_association" {
  id       = "${config.spring_cloud_app_id}/bindings/${config.name}"
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_app_redis_association" {
  id       = "${config.spring_cloud_app_id}/bindings/${config.name}"
  examined = true

  secret {
    attributes = ["redis_access_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = ["redis_access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_application_insights_application_performance_monitoring" {
  id       = "${config.spring_cloud_service_id}/apms/${config.name}"
  examined = true

  secret {
    attributes = ["connection_string"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = ["connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_application_live_view" {
  id       = "${config.spring_cloud_service_id}/applicationLiveViews/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_build_deployment" {
  id       = "${config.spring_cloud_app_id}/deployments/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_build_pack_binding" {
  id       = "${config.spring_cloud_builder_id}/buildPackBindings/${config.name}"
  examined = true

  assumed {
    attributes = ["launch.secrets"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_builder" { examined = true }

rule "azurerm_spring_cloud_certificate" {
  unverified {
    attributes = ["certificate_content"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}

rule "azurerm_spring_cloud_configuration_service" {
  id       = "${config.spring_cloud_service_id}/configurationServices/${config.name}"
  examined = true

  assumed {
    attributes = ["repository.password", "repository.private_key"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["repository.host_key", "repository.host_key_algorithm"]
    reason     = "The provider does not read it, and an update writes it."
  }

  unverified {
    attributes = ["repository.username"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_spring_cloud_container_deployment" {
  id       = "${config.spring_cloud_app_id}/deployments/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_custom_domain" { examined = true }

rule "azurerm_spring_cloud_customized_accelerator" {
  id       = "${config.spring_cloud_accelerator_id}/customizedAccelerators/${config.name}"
  examined = true

  assumed {
    attributes = ["git_repository.basic_auth.password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["git_repository.ssh_auth"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }
}

rule "azurerm_spring_cloud_dev_tool_portal" {
  id       = "${config.spring_cloud_service_id}/DevToolPortals/${config.name}"
  examined = true

  secret {
    attributes = ["sso.client_secret"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = ["sso.client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_dynatrace_application_performance_monitoring" {
  id       = "${config.spring_cloud_service_id}/apms/${config.name}"
  examined = true

  assumed {
    attributes = ["api_token", "tenant_token"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["tenant"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_spring_cloud_elastic_application_performance_monitoring" {
  id = "${config.spring_cloud_service_id}/apms/${config.name}"
}

rule "azurerm_spring_cloud_gateway" {
  id       = "${config.spring_cloud_service_id}/gateways/${config.name}"
  examined = true

  secret {
    attributes = ["sso.client_secret"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = ["sensitive_environment_variables", "sso.client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_gateway_custom_domain" {
  id       = "${config.spring_cloud_gateway_id}/domains/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_gateway_route_config" {
  id       = "${config.spring_cloud_gateway_id}/routeConfigs/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_java_deployment" {
  id       = "${config.spring_cloud_app_id}/deployments/${config.name}"
  examined = true
}

rule "azurerm_spring_cloud_new_relic_application_performance_monitoring" {
  id       = "${config.spring_cloud_service_id}/apms/${config.name}"
  examined = true

  assumed {
    attributes = ["license_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_spring_cloud_service" {
  examined = true

  secret {
    attributes = ["trace.connection_string"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = [
      "config_server_git_setting.repository.ssh_auth.private_key",
      "config_server_git_setting.ssh_auth.private_key", "container_registry.password",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = [
      "config_server_git_setting.http_basic_auth", "config_server_git_setting.repository.http_basic_auth",
      "config_server_git_setting.repository.ssh_auth.host_key",
      "config_server_git_setting.repository.ssh_auth.host_key_algorithm",
      "config_server_git_setting.ssh_auth.host_key", "config_server_git_setting.ssh_auth.host_key_algorithm",
    ]
    reason = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_spring_cloud_storage" {
  id       = "${config.spring_cloud_service_id}/storages/${config.name}"
  examined = true

  secret {
    attributes = ["storage_account_key"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  assumed {
    attributes = ["storage_account_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
