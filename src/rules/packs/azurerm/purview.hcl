rule "azurerm_purview_account" { examined = true }
