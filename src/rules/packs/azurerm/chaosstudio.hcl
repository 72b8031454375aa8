rule "azurerm_chaos_studio_capability" { examined = true }
rule "azurerm_chaos_studio_experiment" { examined = true }
rule "azurerm_chaos_studio_target" { examined = true }
