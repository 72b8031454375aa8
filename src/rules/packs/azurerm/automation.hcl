rule "azurerm_automation_account" {
  examined = true

  directive {
    attributes = ["encryption.key_source"]
    reason     = "The provider no longer sends it to Azure."
  }
}

rule "azurerm_automation_certificate" {
  examined = true

  assumed {
    attributes = ["base64"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_automation_connection" { examined = true }
rule "azurerm_automation_connection_certificate" { examined = true }
rule "azurerm_automation_connection_classic_certificate" { examined = true }
rule "azurerm_automation_connection_service_principal" { examined = true }
rule "azurerm_automation_connection_type" { examined = true }

rule "azurerm_automation_credential" {
  examined = true

  assumed {
    attributes = ["password"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_automation_dsc_configuration" { examined = true }

rule "azurerm_automation_dsc_nodeconfiguration" {
  examined = true

  unverified {
    attributes = ["content_embedded"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_automation_hybrid_runbook_worker" {
  examined = true

  volatile {
    attributes = ["last_seen_date_time"]
    reason     = "It changes whenever the worker reports in."
  }
}

rule "azurerm_automation_hybrid_runbook_worker_group" { examined = true }
rule "azurerm_automation_job_schedule" { examined = true }

rule "azurerm_automation_module" {
  examined = true

  unverified {
    attributes = ["module_link"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_automation_powershell72_module" {
  examined = true

  unverified {
    attributes = ["module_link"]
    reason     = "The provider does not read it, and an update writes it."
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
  id       = "${config.automation_account_id}/runtimeEnvironments/${config.name}"
  examined = true
}

rule "azurerm_automation_runtime_environment_package" {
  id = "${config.automation_runtime_environment_id}/packages/${config.name}"
}

rule "azurerm_automation_schedule" { examined = true }

rule "azurerm_automation_software_update_configuration" {
  id = "${config.automation_account_id}/softwareUpdateConfigurations/${config.name}"
}

rule "azurerm_automation_source_control" {
  examined = true

  secret {
    attributes = ["security.token", "security.refresh_token"]
    reason     = "It is a key or a token, although the provider does not mark it."
  }

  unverified {
    attributes = ["security"]
    reason     = "The provider does not read it, and an update writes it."
  }
}

rule "azurerm_automation_watcher" {
  examined = true

  unverified {
    attributes = ["etag", "location", "tags"]
    reason     = "The provider does not read it."
  }
}

rule "azurerm_automation_webhook" {
  examined = true

  assumed {
    attributes = ["uri"]
    reason     = "Azure accepts the secret but never returns it."
  }
}

rule "azurerm_automation_variable_*" {
  assumed {
    attributes = ["value"]
    when       = object.encrypted
    reason     = "Azure never returns the value of an encrypted variable."
  }
}
