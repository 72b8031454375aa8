rule "azurerm_key_vault" {
  examined = true

  equivalent {
    attributes = [
      "access_policy.certificate_permissions", "access_policy.key_permissions",
      "access_policy.secret_permissions", "access_policy.storage_permissions",
    ]
    when        = toset([for name in value : lower(name)]) == toset([for name in live : lower(name)])
    overwritten = true
    reason      = "It has the same permissions, and neither their order nor their case has any effect."
  }
}

rule "azurerm_key_vault_access_policy" {
  id       = join("/applicationId/", compact(["${config.key_vault_id}/objectId/${config.object_id}", config.application_id]))
  examined = true

  equivalent {
    attributes  = ["certificate_permissions", "key_permissions", "secret_permissions", "storage_permissions"]
    when        = toset([for name in value : lower(name)]) == toset([for name in live : lower(name)])
    overwritten = true
    reason      = "It has the same permissions, and neither their order nor their case has any effect."
  }
}

rule "azurerm_key_vault_certificate" {
  examined = true

  read {
    attributes = ["certificate"]
    when       = strcontains(base64decode(value[0].contents), "-----BEGIN CERTIFICATE-----")
    confirm = strcontains(
      replace(base64decode(value[0].contents), "/\\s/", ""),
      "-----BEGINCERTIFICATE-----${object.certificate_data_base64}-----",
    )
    reason = "The PEM file is compared with the certificate that the vault holds."
  }

  assumed {
    attributes = ["certificate"]
    when       = object.certificate_policy[0].issuer_parameters[0].name == "Unknown"
    reason     = "The certificate was imported, and the vault does not return the file, which holds a private key."
  }

  unchecked {
    attributes = ["certificate"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }
}

rule "azurerm_key_vault_certificate_contacts" { examined = true }

rule "azurerm_key_vault_certificate_issuer" {
  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_key_vault_key" {
  examined = true

  equivalent {
    attributes  = ["key_opts"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_key_vault_managed_storage_account" { examined = true }

rule "azurerm_key_vault_secret" {
  examined = true

  withheld {
    attributes = ["value"]
    reason     = "The provider reads the write-only value into it."
  }

  read {
    attributes = ["value_wo_version"]
    when       = length(object.value) > 0
    confirm    = config.value_wo == object.value
    reason     = "The write-only value is compared with the latest version of the secret."
  }
}
