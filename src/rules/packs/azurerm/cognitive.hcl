rule "azurerm_cognitive_account" {
  examined = true

  assumed {
    attributes = ["custom_question_answering_search_service_key"]
    when       = length(object.custom_question_answering_search_service_id) > 0
    reason     = "Azure accepts the secret but never returns it."
  }

  equivalent {
    attributes  = ["fqdns"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_cognitive_account_customer_managed_key" { examined = true }

rule "azurerm_cognitive_account_project" {
  id       = "${config.cognitive_account_id}/projects/${config.name}"
  examined = true
}

rule "azurerm_cognitive_account_rai_blocklist" {
  id       = "${config.cognitive_account_id}/raiBlocklists/${config.name}"
  examined = true
}

rule "azurerm_cognitive_account_rai_policy" {
  id       = "${config.cognitive_account_id}/raiPolicies/${config.name}"
  examined = true
}

rule "azurerm_cognitive_deployment" {
  id       = "${config.cognitive_account_id}/deployments/${config.name}"
  examined = true
}
