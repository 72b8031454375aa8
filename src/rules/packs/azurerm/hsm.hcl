rule "azurerm_dedicated_hardware_security_module" { examined = true }
