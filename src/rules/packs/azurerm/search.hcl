rule "azurerm_search_service" { examined = true }

rule "azurerm_search_shared_private_link_service" {
  id       = "${config.search_service_id}/sharedPrivateLinkResources/${config.name}"
  examined = true
}
