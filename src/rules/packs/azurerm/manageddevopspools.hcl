rule "azurerm_managed_devops_pool" { examined = true }
