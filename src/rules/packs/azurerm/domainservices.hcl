rule "azurerm_active_directory_domain_service" {
  examined = true

  assumed {
    attributes = ["secure_ldap.pfx_certificate", "secure_ldap.pfx_certificate_password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_active_directory_domain_service_trust" {
  id       = "${config.domain_service_id}/trusts/${config.name}"
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
