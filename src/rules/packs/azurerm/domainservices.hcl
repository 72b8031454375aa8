rule "azurerm_active_directory_domain_service_trust" {
  id = "${config.domain_service_id}/trusts/${config.name}"
}
