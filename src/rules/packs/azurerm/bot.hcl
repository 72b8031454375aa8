rule "azurerm_bot_channel_alexa" { examined = true }
rule "azurerm_bot_channel_directline" { examined = true }

rule "azurerm_bot_channel_email" {
  examined = true

  assumed {
    attributes = ["email_password", "magic_code"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_bot_channel_ms_teams" { examined = true }

rule "azurerm_bot_channel_slack" {
  assumed {
    attributes = ["client_secret", "signing_secret", "verification_token"]
    reason     = "Azure accepts the secret but never returns it."
  }

  unverified {
    attributes = ["landing_page_url"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_bot_channel_web_chat" { examined = true }

rule "azurerm_bot_channels_registration" {
  examined = true

  assumed {
    attributes = ["developer_app_insights_api_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_bot_connection" {
  examined = true

  assumed {
    attributes = ["client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }

  assumed {
    attributes = ["service_provider_name"]
    reason     = "It is fixed at creation, and the provider does not read it back."
  }
}

rule "azurerm_bot_service_azure_bot" {
  examined = true

  assumed {
    attributes = ["developer_app_insights_api_key", "luis_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_bot_web_app" {
  examined = true

  assumed {
    attributes = ["developer_app_insights_api_key", "luis_key"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_healthbot" { examined = true }
