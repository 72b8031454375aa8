rule "azurerm_dashboard_grafana" {
  examined = true

  assumed {
    attributes = ["smtp.password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_dashboard_grafana_managed_private_endpoint" {
  id       = "${config.grafana_id}/managedPrivateEndpoints/${config.name}"
  examined = true
}
