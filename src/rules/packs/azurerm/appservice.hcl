rule "azurerm_app_service_environment_v3" { examined = true }

rule "azurerm_function_app_active_slot" { examined = true }

rule "azurerm_function_app_flex_consumption" {
  id       = "/subscriptions/${split("/", config.service_plan_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
  examined = true

  unverified {
    attributes = ["site_config.elastic_instance_minimum", "site_config.app_service_logs"]
    reason     = "The provider does not read it, and an update writes it."
  }

  directive {
    attributes = ["site_config.use_32_bit_worker"]
    reason     = "The provider does not send it to Azure for this type."
  }

  secret {
    attributes = ["storage_access_key"]
    reason     = "It is a key of the storage account."
  }
}

rule "azurerm_function_app_function" {
  id       = "${config.function_app_id}/functions/${config.name}"
  examined = true

  unverified {
    attributes = ["file"]
    reason     = "The provider does not read it, and the live object may have another value or none."
  }

  unverified {
    attributes = ["language"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_function_app_hybrid_connection" { examined = true }

rule "azurerm_linux_function_app" {
  id       = "/subscriptions/${split("/", config.service_plan_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
  examined = true
}

rule "azurerm_linux_function_app_slot" {
  id = "${config.function_app_id}/slots/${config.name}"
}

rule "azurerm_linux_web_app" {
  id       = "/subscriptions/${split("/", config.service_plan_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
  examined = true
}

rule "azurerm_linux_web_app_slot" {
  id       = "${config.app_service_id}/slots/${config.name}"
  examined = true
}

rule "azurerm_service_plan" { examined = true }

rule "azurerm_static_web_app" {
  examined = true

  assumed {
    attributes = ["repository_token"]
    when       = length(object.repository_url) > 0
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["basic_auth.password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["basic_auth.password"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}

rule "azurerm_static_web_app_custom_domain" {
  examined = true

  assumed {
    attributes = ["validation_type"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["validation_type"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_static_web_app_function_app_registration" { examined = true }

rule "azurerm_web_app_active_slot" { examined = true }

rule "azurerm_web_app_hybrid_connection" { examined = true }

rule "azurerm_windows_function_app" {
  id       = "/subscriptions/${split("/", config.service_plan_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
  examined = true
}

rule "azurerm_windows_function_app_slot" {
  id = "${config.function_app_id}/slots/${config.name}"
}

rule "azurerm_windows_web_app" {
  id       = "/subscriptions/${split("/", config.service_plan_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
  examined = true
}

rule "azurerm_windows_web_app_slot" {
  id       = "${config.app_service_id}/slots/${config.name}"
  examined = true
}

rule "azurerm_linux_web_app|azurerm_windows_web_app|azurerm_*_web_app_slot|azurerm_*_function_app|azurerm_*_function_app_slot|azurerm_function_app_flex_consumption" {
  unverified {
    attributes = ["zip_deploy_file"]
    reason     = "The provider cannot tell which package is deployed, and an update deploys this one."
  }

  unchecked {
    attributes = ["zip_deploy_file"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }

  unverified {
    attributes = ["auth_settings_v2.google_v2.allowed_audiences", "auth_settings_v2.microsoft_v2.allowed_audiences"]
    reason     = "The provider reports these audiences as login scopes."
  }

  unverified {
    attributes = ["auth_settings.github.oauth_scopes"]
    reason     = "The provider does not read it, and an update writes it."
  }

  equivalent {
    attributes  = ["sticky_settings.app_setting_names", "sticky_settings.connection_string_names"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }

  volatile {
    attributes = ["backup.schedule.last_execution_time"]
    reason     = "Every backup changes it."
  }

  secret {
    attributes = ["logs.application_logs.azure_blob_storage.sas_url"]
    reason     = "The URL holds a shared access signature."
  }
}

rule "azurerm_*_function_app|azurerm_*_function_app_slot" {
  read {
    attributes = ["app_settings"]
    confirm    = true
    reason     = "The provider lists the settings that it manages only when asked, and then reports their live values."
  }

  unverified {
    attributes = ["content_share_force_disabled"]
    reason     = "The provider does not read it, and it decides which settings an update writes."
  }

  unchecked {
    attributes = ["content_share_force_disabled"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }
}

rule "azurerm_app_service|azurerm_app_service_slot|azurerm_function_app*|azurerm_*_function_app*|azurerm_*_web_app*|azurerm_logic_app_standard|azurerm_static_site" {
  secret {
    attributes = ["app_settings"]
    reason     = "Application settings often hold keys and connection strings."
  }
}

rule "azurerm_windows_web_app|azurerm_windows_web_app_slot" {
  unverified {
    attributes = [
      "site_config.application_stack.java_container", "site_config.application_stack.java_container_version",
    ]
    reason = "The provider reports the container only as a Tomcat version or an embedded server."
  }

  unchecked {
    attributes = [
      "site_config.application_stack.java_container", "site_config.application_stack.java_container_version",
    ]
    when   = false
    reason = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}

rule "azurerm_function_app_active_slot|azurerm_web_app_active_slot" {
  assumed {
    attributes = ["overwrite_network_config"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["overwrite_network_config"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}
