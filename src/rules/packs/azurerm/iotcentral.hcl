rule "azurerm_iotcentral_application" { examined = true }
rule "azurerm_iotcentral_application_network_rule_set" { examined = true }
rule "azurerm_iotcentral_organization" { examined = true }
