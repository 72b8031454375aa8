rule "azurerm_virtual_desktop_application" { examined = true }
rule "azurerm_virtual_desktop_application_group" { examined = true }
rule "azurerm_virtual_desktop_host_pool" { examined = true }
rule "azurerm_virtual_desktop_host_pool_registration_info" { examined = true }
rule "azurerm_virtual_desktop_scaling_plan" { examined = true }
rule "azurerm_virtual_desktop_scaling_plan_host_pool_association" { examined = true }
rule "azurerm_virtual_desktop_workspace" { examined = true }
rule "azurerm_virtual_desktop_workspace_application_group_association" { examined = true }
