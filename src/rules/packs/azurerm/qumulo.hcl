rule "azurerm_qumulo_file_system" {
  examined = true

  assumed {
    attributes = ["admin_password"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["email"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }
}
