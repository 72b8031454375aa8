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
