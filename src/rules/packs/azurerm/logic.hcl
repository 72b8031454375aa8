rule "azurerm_logic_app_action_custom" { examined = true }
rule "azurerm_logic_app_action_http" { examined = true }
rule "azurerm_logic_app_integration_account" { examined = true }
rule "azurerm_logic_app_integration_account_agreement" { examined = true }

rule "azurerm_logic_app_integration_account_assembly" {
  examined = true

  unverified {
    attributes = ["content", "content_link_uri"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_logic_app_integration_account_batch_configuration" { examined = true }
rule "azurerm_logic_app_integration_account_certificate" { examined = true }

rule "azurerm_logic_app_integration_account_map" {
  examined = true

  unverified {
    attributes = ["content"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_logic_app_integration_account_partner" { examined = true }

rule "azurerm_logic_app_integration_account_schema" {
  examined = true

  unverified {
    attributes = ["content", "file_name"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_logic_app_integration_account_session" { examined = true }
rule "azurerm_logic_app_trigger_custom" { examined = true }
rule "azurerm_logic_app_trigger_http_request" { examined = true }
rule "azurerm_logic_app_trigger_recurrence" { examined = true }

rule "azurerm_logic_app_workflow" {
  examined = true

  assumed {
    attributes = ["parameters"]
    when = keys(value) == keys(live) && alltrue([
      for name, text in value : text == live[name] || startswith(lower(jsondecode(object.workflow_parameters[name]).type), "secure")
    ])
    guessed = true
    reason  = "Azure reports the names of secure parameters, but not their values."
  }

  unchecked {
    attributes = ["parameters"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }
}
