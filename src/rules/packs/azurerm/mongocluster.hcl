rule "azurerm_mongo_cluster" {
  examined = true

  assumed {
    attributes = ["administrator_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["source_location"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["source_location"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }

  unverified {
    attributes = ["create_mode"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_mongo_cluster_firewall_rule" {
  id       = "${config.mongo_cluster_id}/firewallRules/${config.name}"
  examined = true
}

rule "azurerm_mongo_cluster_user" { examined = true }
