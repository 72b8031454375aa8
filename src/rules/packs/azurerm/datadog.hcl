rule "azurerm_datadog_monitor" {
  examined = true

  assumed {
    attributes = [
      "datadog_organization.api_key", "datadog_organization.application_key",
      "datadog_organization.linking_auth_code",
    ]
    reason = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["user"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_datadog_monitor_sso_configuration" { examined = true }
rule "azurerm_datadog_monitor_tag_rule" { examined = true }
