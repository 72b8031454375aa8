rule "azurerm_lighthouse_assignment" { examined = true }
rule "azurerm_lighthouse_definition" { examined = true }
