rule "azurerm_api_management" {
  examined = true

  assumed {
    attributes = [
      "certificate.encoded_certificate", "certificate.certificate_password",
      "hostname_configuration.*.certificate", "hostname_configuration.*.certificate_password",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = [
      "certificate.encoded_certificate", "certificate.certificate_password",
      "hostname_configuration.*.certificate", "hostname_configuration.*.certificate_password",
    ]
    when   = false
    reason = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}

rule "azurerm_api_management_api" {
  examined = true

  unverified {
    attributes = ["import", "source_api_id"]
    reason     = "The provider cannot compare the API with this source, and an update loads it again."
  }

  unchecked {
    attributes = ["import", "source_api_id"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }
}

rule "azurerm_api_management_api_diagnostic" { examined = true }
rule "azurerm_api_management_api_operation" { examined = true }

rule "azurerm_api_management_api_operation_policy" { examined = true }

rule "azurerm_api_management_api_operation_tag" { examined = true }

rule "azurerm_api_management_api_policy" { examined = true }

rule "azurerm_api_management_api_release" {
  id       = "${config.api_id}/releases/${config.name}"
  examined = true
}

rule "azurerm_api_management_api_schema" { examined = true }

rule "azurerm_api_management_api_tag" {
  id       = "${config.api_id}/tags/${config.name}"
  examined = true
}

rule "azurerm_api_management_api_tag_description" { examined = true }
rule "azurerm_api_management_api_version_set" { examined = true }

rule "azurerm_api_management_authorization_server" {
  examined = true

  assumed {
    attributes = ["client_secret", "resource_owner_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["resource_owner_username"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_api_management_backend" { examined = true }

rule "azurerm_api_management_certificate" {
  examined = true

  assumed {
    attributes = ["data", "password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_custom_domain" {
  examined = true

  assumed {
    attributes = [
      "developer_portal.certificate", "developer_portal.certificate_password", "gateway.certificate",
      "gateway.certificate_password", "management.certificate", "management.certificate_password",
      "portal.certificate", "portal.certificate_password", "scm.certificate", "scm.certificate_password",
    ]
    reason = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_diagnostic" { examined = true }
rule "azurerm_api_management_email_template" { examined = true }

rule "azurerm_api_management_gateway" {
  id       = "${config.api_management_id}/gateways/${config.name}"
  examined = true
}

rule "azurerm_api_management_gateway_api" { examined = true }
rule "azurerm_api_management_gateway_certificate_authority" { examined = true }
rule "azurerm_api_management_gateway_host_name_configuration" { examined = true }
rule "azurerm_api_management_global_schema" { examined = true }
rule "azurerm_api_management_group" { examined = true }
rule "azurerm_api_management_group_user" { examined = true }

rule "azurerm_api_management_identity_provider_aad" {
  examined = true

  assumed {
    attributes = ["client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_identity_provider_aadb2c" {
  examined = true

  assumed {
    attributes = ["client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_identity_provider_facebook" {
  examined = true

  assumed {
    attributes = ["app_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_identity_provider_google" {
  examined = true

  assumed {
    attributes = ["client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_identity_provider_microsoft" {
  examined = true

  assumed {
    attributes = ["client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_identity_provider_twitter" {
  assumed {
    attributes = ["api_secret_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_logger" {
  examined = true

  assumed {
    attributes = ["application_insights"]
    when       = length(object.eventhub) == 0
    reason     = "It holds a key that Azure never returns."
  }

  assumed {
    attributes = ["eventhub.connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["eventhub.endpoint_uri", "eventhub.user_assigned_identity_client_id"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_api_management_named_value" {
  examined = true

  assumed {
    attributes = ["value"]
    when       = object.secret && length(object.value_from_key_vault) == 0
    reason     = "Azure accepts the secret but never returns it."
  }

  equivalent {
    attributes  = ["tags"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_api_management_notification_recipient_email" { examined = true }
rule "azurerm_api_management_notification_recipient_user" { examined = true }

rule "azurerm_api_management_openid_connect_provider" {
  assumed {
    attributes = ["client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_policy" { examined = true }

rule "azurerm_api_management_policy_fragment" {
  id = "${config.api_management_id}/policyFragments/${config.name}"
}

rule "azurerm_api_management_product" { examined = true }
rule "azurerm_api_management_product_api" { examined = true }
rule "azurerm_api_management_product_group" { examined = true }

rule "azurerm_api_management_product_policy" { examined = true }

rule "azurerm_api_management_product_tag" { examined = true }

rule "azurerm_api_management_redis_cache" {
  id       = "${config.api_management_id}/caches/${config.name}"
  examined = true

  assumed {
    attributes = ["connection_string"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_standalone_gateway" { examined = true }
rule "azurerm_api_management_subscription" { examined = true }

rule "azurerm_api_management_tag" {
  id       = "${config.api_management_id}/tags/${config.name}"
  examined = true
}

rule "azurerm_api_management_user" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["confirmation"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["confirmation"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_api_management_workspace" {
  id       = "${config.api_management_id}/workspaces/${config.name}"
  examined = true
}

rule "azurerm_api_management_workspace_api_version_set" {
  id       = "${config.api_management_workspace_id}/apiVersionSets/${config.name}"
  examined = true
}

rule "azurerm_api_management_workspace_certificate" {
  id       = "${config.api_management_workspace_id}/certificates/${config.name}"
  examined = true

  assumed {
    attributes = ["certificate_data_base64", "password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_workspace_named_value" {
  id = "${config.api_management_workspace_id}/namedValues/${config.name}"

  assumed {
    attributes = ["value"]
    when       = object.secret && length(object.value_from_key_vault) == 0
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_api_management_workspace_policy" { examined = true }

rule "azurerm_api_management_workspace_policy_fragment" {
  id = "${config.api_management_workspace_id}/policyFragments/${config.name}"
}

rule "azurerm_api_management_api_operation_policy|azurerm_api_management_api_policy|azurerm_api_management_policy|azurerm_api_management_product_policy|azurerm_api_management_workspace_policy" {
  unverified {
    attributes = ["xml_link"]
    reason     = "The provider cannot compare the policy with this link, and an update loads it again."
  }

  unchecked {
    attributes = ["xml_link"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }
}
