rule "azurerm_load_test" { examined = true }
