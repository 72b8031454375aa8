rule "azurerm_frontdoor_firewall_policy" { examined = true }

rule "azurerm_frontdoor_rules_engine" {
  read {
    attributes = ["frontdoor_name"]
    confirm    = lower(value) == lower(split("/", object.id)[8])
    reason     = "It is a part of the ID."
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
