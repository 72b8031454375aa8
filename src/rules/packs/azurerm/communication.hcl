rule "azurerm_communication_service" { examined = true }
rule "azurerm_communication_service_email_domain_association" { examined = true }
rule "azurerm_email_communication_service" { examined = true }

rule "azurerm_email_communication_service_domain" {
  id       = "${config.email_service_id}/domains/${config.name}"
  examined = true
}

rule "azurerm_email_communication_service_domain_sender_username" {
  id       = "${config.email_service_domain_id}/senderUsernames/${config.name}"
  examined = true
}
