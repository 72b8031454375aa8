# The file that each generated block goes into, where the second word of its type is not its service.

rule "azurerm_*virtual_machine* | azurerm_managed_disk | azurerm_availability_set" {
  service = "compute"
}

rule "azurerm_virtual_network* | azurerm_subnet* | azurerm_public_ip* | azurerm_route* | azurerm_nat_gateway* | azurerm_private_endpoint" {
  service = "network"
}

rule "azurerm_private_dns_*" {
  service = "dns"
}

rule "azurerm_key_vault*" {
  service = "key_vault"
}

rule "azurerm_user_assigned_identity | azurerm_role_*" {
  service = "identity"
}

rule "azurerm_log_analytics_* | azurerm_application_insights*" {
  service = "monitor"
}
