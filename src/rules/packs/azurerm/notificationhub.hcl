rule "azurerm_notification_hub_authorization_rule" { examined = true }

rule "azurerm_notification_hub_namespace" {
  examined = true

  assumed {
    attributes = ["namespace_type"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }
}
