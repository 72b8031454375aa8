rule "azurerm_confidential_ledger" { examined = true }
