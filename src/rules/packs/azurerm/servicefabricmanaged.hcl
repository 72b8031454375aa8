rule "azurerm_service_fabric_managed_cluster" {
  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
