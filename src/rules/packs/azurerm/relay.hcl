rule "azurerm_relay_hybrid_connection" { examined = true }
rule "azurerm_relay_hybrid_connection_authorization_rule" { examined = true }
rule "azurerm_relay_namespace" { examined = true }
rule "azurerm_relay_namespace_authorization_rule" { examined = true }
