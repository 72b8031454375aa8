rule "azurerm_container_app" {
  id       = "/subscriptions/${split("/", config.container_app_environment_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.App/containerApps/${config.name}"
  examined = true

  volatile {
    attributes = ["latest_revision_name", "latest_revision_fqdn"]
    reason     = "Every deployment makes a new revision."
  }
}

rule "azurerm_container_app_custom_domain" { examined = true }

rule "azurerm_container_app_environment" {
  examined = true

  assumed {
    attributes = ["dapr_application_insights_connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["log_analytics_workspace_id"]
    when       = object.logs_destination == "log-analytics"
    reason     = "The provider finds the workspace only if it is in the environment's subscription."
  }
}

rule "azurerm_container_app_environment_certificate" {
  id       = "${config.container_app_environment_id}/certificates/${config.name}"
  examined = true

  assumed {
    attributes = ["certificate_blob_base64", "certificate_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_container_app_environment_custom_domain" {
  examined = true

  assumed {
    attributes = ["certificate_blob_base64", "certificate_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_container_app_environment_dapr_component" {
  id       = "${config.container_app_environment_id}/daprComponents/${config.name}"
  examined = true

  unverified {
    attributes = ["secret.identity"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_container_app_environment_managed_certificate" {
  id       = "${config.container_app_environment_id}/managedCertificates/${config.name}"
  examined = true
}

rule "azurerm_container_app_environment_storage" {
  id       = "${config.container_app_environment_id}/storages/${config.name}"
  examined = true

  assumed {
    attributes = ["access_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_container_app_job" {
  id       = "/subscriptions/${split("/", config.container_app_environment_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.App/jobs/${config.name}"
  examined = true
}
