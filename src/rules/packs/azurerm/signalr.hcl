rule "azurerm_signalr_service" { examined = true }
rule "azurerm_signalr_service_custom_certificate" { examined = true }
rule "azurerm_signalr_service_custom_domain" { examined = true }
rule "azurerm_signalr_service_network_acl" { examined = true }

rule "azurerm_signalr_shared_private_link_resource" {
  id       = "${config.signalr_service_id}/sharedPrivateLinkResources/${config.name}"
  examined = true
}

rule "azurerm_web_pubsub" { examined = true }
rule "azurerm_web_pubsub_custom_certificate" { examined = true }
rule "azurerm_web_pubsub_custom_domain" { examined = true }
rule "azurerm_web_pubsub_hub" { examined = true }
rule "azurerm_web_pubsub_network_acl" { examined = true }

rule "azurerm_web_pubsub_shared_private_link_resource" {
  id       = "${config.web_pubsub_id}/sharedPrivateLinkResources/${config.name}"
  examined = true
}

rule "azurerm_web_pubsub_socketio" { examined = true }
