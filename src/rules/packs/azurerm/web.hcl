rule "azurerm_app_service" {
  id       = "/subscriptions/${split("/", config.app_service_plan_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
  examined = true
}

rule "azurerm_app_service_active_slot" { examined = true }

rule "azurerm_app_service_certificate" {
  examined = true

  assumed {
    attributes = ["pfx_blob", "password", "key_vault_secret_id", "key_vault_id"]
    reason     = "Says where the certificate came from. It is fixed at creation, and the provider does not read it back."
  }

  unchecked {
    attributes = ["pfx_blob", "password", "key_vault_secret_id", "key_vault_id"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }

  read {
    attributes = ["app_service_plan_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_app_service_certificate_binding" {
  id       = "${config.hostname_binding_id}|${config.certificate_id}"
  examined = true
}

rule "azurerm_app_service_certificate_order" { examined = true }
rule "azurerm_app_service_custom_hostname_binding" { examined = true }
rule "azurerm_app_service_hybrid_connection" { examined = true }

rule "azurerm_app_service_managed_certificate" {
  examined = true

  read {
    attributes = ["custom_hostname_binding_id"]
    when       = lower(basename(value)) != lower(object.canonical_name)
    confirm    = false
    reason     = "The certificate is for another host name."
  }

  assumed {
    attributes = ["custom_hostname_binding_id"]
    reason     = "The certificate is for this host name, but the provider does not read which app it was issued for."
  }
}

rule "azurerm_app_service_plan" { examined = true }
rule "azurerm_app_service_public_certificate" { examined = true }
rule "azurerm_app_service_slot_custom_hostname_binding" { examined = true }
rule "azurerm_app_service_slot_virtual_network_swift_connection" { examined = true }

rule "azurerm_app_service_virtual_network_swift_connection" {
  id       = "${config.app_service_id}/config/virtualNetwork"
  examined = true
}

rule "azurerm_function_app" {
  id       = "/subscriptions/${split("/", config.app_service_plan_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Web/sites/${config.name}"
  examined = true

  read {
    attributes = ["app_settings"]
    confirm    = true
    reason     = "The provider lists the settings that it manages only when asked, and then reports their live values."
  }
}

rule "azurerm_static_site" { examined = true }

rule "azurerm_static_site_custom_domain" {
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
