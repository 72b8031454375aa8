rule "azurerm_extended_custom_location" { examined = true }
rule "azurerm_extended_location_custom_location" { examined = true }
