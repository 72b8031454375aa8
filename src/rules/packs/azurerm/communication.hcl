rule "azurerm_email_communication_service_domain" {
  id = "${config.email_service_id}/domains/${config.name}"
}

rule "azurerm_email_communication_service_domain_sender_username" {
  id = "${config.email_service_domain_id}/senderUsernames/${config.name}"
}
