rule "azurerm_dynatrace_tag_rules" {
  id = "${config.monitor_id}/tagRules/${config.name}"
}
