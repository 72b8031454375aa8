rule "azurerm_storage_mover" { examined = true }

rule "azurerm_storage_mover_agent" {
  id       = "${config.storage_mover_id}/agents/${config.name}"
  examined = true
}

rule "azurerm_storage_mover_job_definition" {
  id       = "${config.storage_mover_project_id}/jobDefinitions/${config.name}"
  examined = true
}

rule "azurerm_storage_mover_project" {
  id       = "${config.storage_mover_id}/projects/${config.name}"
  examined = true
}

rule "azurerm_storage_mover_source_endpoint" {
  id       = "${config.storage_mover_id}/endpoints/${config.name}"
  examined = true
}

rule "azurerm_storage_mover_target_endpoint" {
  id       = "${config.storage_mover_id}/endpoints/${config.name}"
  examined = true
}
