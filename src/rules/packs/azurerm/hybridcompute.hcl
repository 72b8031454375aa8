rule "azurerm_arc_machine" { examined = true }

rule "azurerm_arc_machine_extension" {
  id       = "${config.arc_machine_id}/extensions/${config.name}"
  examined = true

  assumed {
    attributes = ["protected_settings"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_arc_private_link_scope" { examined = true }
