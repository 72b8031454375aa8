rule "azurerm_arc_machine_automanage_configuration_assignment" { examined = true }
rule "azurerm_automanage_configuration" { examined = true }
rule "azurerm_virtual_machine_automanage_configuration_assignment" { examined = true }
