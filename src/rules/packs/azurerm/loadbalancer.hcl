rule "azurerm_lb" {
  examined = true

  directive {
    attributes = ["subnet_id", "public_ip_address_id"]
    reason     = "The provider ignores it outside `frontend_ip_configuration`."
  }
}

rule "azurerm_lb_backend_address_pool" {
  id       = "${config.loadbalancer_id}/backendAddressPools/${config.name}"
  examined = true
}

rule "azurerm_lb_backend_address_pool_address" {
  id       = "${config.backend_address_pool_id}/addresses/${config.name}"
  examined = true
}

rule "azurerm_lb_nat_pool" {
  id = "${config.loadbalancer_id}/inboundNatPools/${config.name}"
}

rule "azurerm_lb_nat_rule" {
  id       = "${config.loadbalancer_id}/inboundNatRules/${config.name}"
  examined = true

  read {
    attributes = ["backend_address_pool_id"]
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "azurerm_lb_outbound_rule" {
  id       = "${config.loadbalancer_id}/outboundRules/${config.name}"
  examined = true
}

rule "azurerm_lb_probe" {
  id       = "${config.loadbalancer_id}/probes/${config.name}"
  examined = true
}

rule "azurerm_lb_rule" {
  id       = "${config.loadbalancer_id}/loadBalancingRules/${config.name}"
  examined = true

  equivalent {
    attributes  = ["backend_address_pool_ids"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}
