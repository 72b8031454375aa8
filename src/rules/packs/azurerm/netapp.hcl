rule "azurerm_netapp_account" {
  examined = true

  assumed {
    attributes = ["active_directory.password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["active_directory.server_root_ca_certificate"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_netapp_pool" { examined = true }
rule "azurerm_netapp_snapshot" { examined = true }
rule "azurerm_netapp_snapshot_policy" { examined = true }
