rule "azurerm_firewall" {
  id       = "/subscriptions/${split("/", config.ip_configuration[0].subnet_id)[2]}/resourceGroups/${config.resource_group_name}/providers/Microsoft.Network/azureFirewalls/${config.name}"
  examined = true
}

rule "azurerm_firewall_application_rule_collection" { examined = true }
rule "azurerm_firewall_nat_rule_collection" { examined = true }
rule "azurerm_firewall_network_rule_collection" { examined = true }

rule "azurerm_firewall_policy" {
  examined = true

  equivalent {
    attributes  = ["private_ip_ranges", "intrusion_detection.private_ranges"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_firewall_policy_rule_collection_group" {
  id       = "${config.firewall_policy_id}/ruleCollectionGroups/${config.name}"
  examined = true
}
