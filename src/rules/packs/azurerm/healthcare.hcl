rule "azurerm_healthcare_dicom_service" {
  id = "${config.workspace_id}/dicomServices/${config.name}"
}

rule "azurerm_healthcare_fhir_service" {
  id = "${config.workspace_id}/fhirServices/${config.name}"
}

rule "azurerm_healthcare_medtech_service" {
  id = "${config.workspace_id}/iotConnectors/${config.name}"
}

rule "azurerm_healthcare_medtech_service_fhir_destination" {
  id = "${config.medtech_service_id}/fhirDestinations/${config.name}"
}
