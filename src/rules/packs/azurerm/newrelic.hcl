rule "azurerm_new_relic_monitor" {
  examined = true

  assumed {
    attributes = ["ingestion_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_new_relic_tag_rule" { examined = true }
