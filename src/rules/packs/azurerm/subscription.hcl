rule "azurerm_subscription" {
  id       = "/providers/Microsoft.Subscription/aliases/${config.alias}"
  examined = true

  assumed {
    attributes = ["billing_scope_id"]
    reason     = "Says how the object was first created, which the provider does not read back."
  }

  unchecked {
    attributes = ["billing_scope_id"]
    when       = false
    reason     = "It describes the creation of the object, and is no setting that the object still has."
  }

  assumed {
    attributes = ["workload"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }
}
