rule "azurerm_analysis_services_server" {
  examined = true

  assumed {
    attributes = ["backup_blob_container_uri"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
