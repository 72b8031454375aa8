rule "azurerm_eventgrid_domain" { examined = true }
rule "azurerm_eventgrid_domain_topic" { examined = true }

rule "azurerm_eventgrid_event_subscription" {
  id       = "${config.scope}/providers/Microsoft.EventGrid/eventSubscriptions/${config.name}"
  examined = true
}

rule "azurerm_eventgrid_namespace" { examined = true }

rule "azurerm_eventgrid_namespace_topic" {
  id       = "${config.eventgrid_namespace_id}/topics/${config.name}"
  examined = true
}

rule "azurerm_eventgrid_partner_configuration" { examined = true }
rule "azurerm_eventgrid_partner_namespace" { examined = true }
rule "azurerm_eventgrid_partner_registration" { examined = true }

rule "azurerm_eventgrid_system_topic" {
  examined = true

  equivalent {
    attributes  = ["topic_type"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Azure ignores case in the name of a resource type."
  }
}

rule "azurerm_eventgrid_system_topic_event_subscription" { examined = true }
rule "azurerm_eventgrid_topic" { examined = true }

rule "azurerm_eventgrid_event_subscription|azurerm_eventgrid_system_topic_event_subscription" {
  assumed {
    attributes = ["delivery_property.value"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unchecked {
    attributes = ["delivery_property.value"]
    when       = false
    reason     = "The rest of the object shows whether it has this value, so leaving it out hides nothing."
  }

  equivalent {
    attributes  = ["included_event_types", "labels"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}
