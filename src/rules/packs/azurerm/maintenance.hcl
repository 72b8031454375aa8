rule "azurerm_maintenance_assignment_dynamic_scope" { examined = true }
rule "azurerm_maintenance_configuration" { examined = true }
