rule "azurerm_signalr_shared_private_link_resource" {
  id = "${config.signalr_service_id}/sharedPrivateLinkResources/${config.name}"
}

rule "azurerm_web_pubsub_shared_private_link_resource" {
  id = "${config.web_pubsub_id}/sharedPrivateLinkResources/${config.name}"
}
