rule "azurerm_dashboard_grafana_managed_private_endpoint" {
  id = "${config.grafana_id}/managedPrivateEndpoints/${config.name}"
}
