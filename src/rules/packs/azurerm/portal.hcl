rule "azurerm_portal_dashboard" { examined = true }
rule "azurerm_portal_tenant_configuration" { examined = true }
