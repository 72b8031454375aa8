rule "azurerm_voice_services_communications_gateway" { examined = true }

rule "azurerm_voice_services_communications_gateway_test_line" {
  id       = "${config.voice_services_communications_gateway_id}/testLines/${config.name}"
  examined = true
}
