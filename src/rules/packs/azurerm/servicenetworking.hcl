rule "azurerm_application_load_balancer" { examined = true }

rule "azurerm_application_load_balancer_frontend" {
  id       = "${config.application_load_balancer_id}/frontends/${config.name}"
  examined = true
}

rule "azurerm_application_load_balancer_security_policy" {
  id       = "${config.application_load_balancer_id}/securityPolicies/${config.name}"
  examined = true
}

rule "azurerm_application_load_balancer_subnet_association" {
  id       = "${config.application_load_balancer_id}/associations/${config.name}"
  examined = true
}
