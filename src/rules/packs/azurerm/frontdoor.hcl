rule "azurerm_frontdoor_firewall_policy" { examined = true }

rule "azurerm_frontdoor_rules_engine" {
  assumed {
    attributes = ["frontdoor_name"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }

  unverified {
    attributes = ["rule"]
    reason     = "The provider does not read it, and an update writes it."
  }

  unverified {
    attributes = ["enabled"]
    reason     = "The provider does not read it."
  }
}
