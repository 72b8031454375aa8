rule "azurerm_app_configuration" { examined = true }
rule "azurerm_app_configuration_key" { examined = true }
