rule "azurerm_application_insights" { examined = true }
rule "azurerm_application_insights_analytics_item" { examined = true }
rule "azurerm_application_insights_api_key" { examined = true }
rule "azurerm_application_insights_smart_detection_rule" { examined = true }

rule "azurerm_application_insights_standard_web_test" {
  examined = true

  equivalent {
    attributes  = ["geo_locations"]
    when        = length(value) == length(live) && toset(value) == toset(live)
    overwritten = true
    reason      = "It has the same elements, and their order has no effect."
  }
}

rule "azurerm_application_insights_web_test" { examined = true }
rule "azurerm_application_insights_workbook" { examined = true }
rule "azurerm_application_insights_workbook_template" { examined = true }
