rule "azurerm_mongo_cluster_firewall_rule" {
  id = "${config.mongo_cluster_id}/firewallRules/${config.name}"
}
