rule "azurerm_trusted_signing_account" { examined = true }
