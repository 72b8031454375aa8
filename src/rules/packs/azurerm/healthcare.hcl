rule "azurerm_healthcare_dicom_service" {
  id       = "${config.workspace_id}/dicomServices/${config.name}"
  examined = true
}

rule "azurerm_healthcare_fhir_service" {
  id       = "${config.workspace_id}/fhirServices/${config.name}"
  examined = true
}

rule "azurerm_healthcare_medtech_service" {
  id       = "${config.workspace_id}/iotConnectors/${config.name}"
  examined = true
}

rule "azurerm_healthcare_medtech_service_fhir_destination" {
  id       = "${config.medtech_service_id}/fhirDestinations/${config.name}"
  examined = true
}

rule "azurerm_healthcare_service" { examined = true }
rule "azurerm_healthcare_workspace" { examined = true }
