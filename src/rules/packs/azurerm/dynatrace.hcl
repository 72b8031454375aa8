rule "azurerm_dynatrace_monitor" {
  examined = true

  unverified {
    attributes = ["environment_properties"]
    reason     = "The provider reports it only if the state has it."
  }
}

rule "azurerm_dynatrace_tag_rules" {
  id       = "${config.monitor_id}/tagRules/${config.name}"
  examined = true
}
