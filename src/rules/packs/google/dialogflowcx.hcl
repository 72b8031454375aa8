rule "google_dialogflow_cx_agent" {
  directive {
    attributes = ["delete_chat_engine_on_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  unverified {
    attributes = ["enable_stackdriver_logging", "advanced_settings.logging_settings"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  assumed {
    attributes = ["git_integration_settings.github_settings.access_token"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unverified {
    attributes = ["start_playbook", "answer_feedback_settings"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_dialogflow_cx_entity_type" {
  unverified {
    attributes = ["language_code"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_dialogflow_cx_flow" {
  unverified {
    attributes = [
      "advanced_settings.logging_settings",
      "knowledge_connector_settings.trigger_fulfillment.advanced_settings.logging_settings",
    ]
    reason = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_dialogflow_cx_generative_settings" {
  unverified {
    attributes = ["fallback_settings.prompt_templates"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_dialogflow_cx_generator" {
  unverified {
    attributes = ["prompt_text"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  unverified {
    attributes = ["language_code"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_dialogflow_cx_page" {
  unverified {
    attributes = ["knowledge_connector_settings.trigger_fulfillment.advanced_settings.logging_settings"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_dialogflow_cx_playbook" {
  unverified {
    attributes = ["playbook_type"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_dialogflow_cx_tool" {
  assumed {
    attributes = [
      "open_api_spec.authentication.api_key_config.api_key",
      "open_api_spec.authentication.oauth_config.client_secret",
      "open_api_spec.authentication.bearer_token_config.token",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_dialogflow_cx_tool_version" {
  assumed {
    attributes = [
      "tool.open_api_spec.authentication.api_key_config.api_key",
      "tool.open_api_spec.authentication.oauth_config.client_secret",
      "tool.open_api_spec.authentication.bearer_token_config.token",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_dialogflow_cx_webhook" {
  assumed {
    attributes = [
      "generic_web_service.oauth_config.client_secret",
      "service_directory.generic_web_service.oauth_config.client_secret",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }
}
