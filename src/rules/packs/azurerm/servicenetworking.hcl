rule "azurerm_application_load_balancer_frontend" {
  id = "${config.application_load_balancer_id}/frontends/${config.name}"
}

rule "azurerm_application_load_balancer_security_policy" {
  id = "${config.application_load_balancer_id}/securityPolicies/${config.name}"
}

rule "azurerm_application_load_balancer_subnet_association" {
  id = "${config.application_load_balancer_id}/associations/${config.name}"
}
