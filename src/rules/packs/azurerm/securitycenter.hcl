rule "azurerm_security_center_subscription_pricing" { examined = true }
