rule "azurerm_automation_account" { examined = true }

rule "azurerm_automation_hybrid_runbook_worker" {
  volatile {
    attributes = ["last_seen_date_time"]
    reason     = "It changes whenever the worker reports in."
  }
}

rule "azurerm_automation_runbook" {
  examined = true

  unverified {
    attributes = ["publish_content_link"]
    reason     = "The provider cannot compare the runbook with this link, and an update loads it again."
  }

  unchecked {
    attributes = ["publish_content_link"]
    when       = false
    reason     = "It asks for an action, and is no setting of the object."
  }

  unverified {
    attributes = ["draft"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_automation_runtime_environment" {
  id = "${config.automation_account_id}/runtimeEnvironments/${config.name}"
}

rule "azurerm_automation_runtime_environment_package" {
  id = "${config.automation_runtime_environment_id}/packages/${config.name}"
}

rule "azurerm_automation_software_update_configuration" {
  id = "${config.automation_account_id}/softwareUpdateConfigurations/${config.name}"
}

rule "azurerm_automation_source_control" {
  secret {
    attributes = ["security.token", "security.refresh_token"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }
}
