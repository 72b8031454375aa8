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

rule "azurerm_api_management_api_operation" { examined = true }

rule "azurerm_api_management_api_policy" {
  examined = true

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

rule "azurerm_api_management_api_release" {
  id = "${config.api_id}/releases/${config.name}"
}

rule "azurerm_api_management_api_tag" {
  id = "${config.api_id}/tags/${config.name}"
}

rule "azurerm_api_management_backend" { examined = true }

rule "azurerm_api_management_gateway" {
  id = "${config.api_management_id}/gateways/${config.name}"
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

rule "azurerm_api_management_policy_fragment" {
  id = "${config.api_management_id}/policyFragments/${config.name}"
}

rule "azurerm_api_management_product" { examined = true }

rule "azurerm_api_management_redis_cache" {
  id = "${config.api_management_id}/caches/${config.name}"
}

rule "azurerm_api_management_subscription" { examined = true }

rule "azurerm_api_management_tag" {
  id = "${config.api_management_id}/tags/${config.name}"
}

rule "azurerm_api_management_workspace" {
  id = "${config.api_management_id}/workspaces/${config.name}"
}

rule "azurerm_api_management_workspace_api_version_set" {
  id = "${config.api_management_workspace_id}/apiVersionSets/${config.name}"
}

rule "azurerm_api_management_workspace_certificate" {
  id = "${config.api_management_workspace_id}/certificates/${config.name}"
}

rule "azurerm_api_management_workspace_named_value" {
  id = "${config.api_management_workspace_id}/namedValues/${config.name}"
}

rule "azurerm_api_management_workspace_policy_fragment" {
  id = "${config.api_management_workspace_id}/policyFragments/${config.name}"
}
