rule "google_storage_control_folder_intelligence_config" {
  id = "folders/${config.name}/locations/global/intelligenceConfig"
}

rule "google_storage_control_organization_intelligence_config" {
  id = "organizations/${config.name}/locations/global/intelligenceConfig"
}

rule "google_storage_control_project_intelligence_config" {
  id = "projects/${config.name}/locations/global/intelligenceConfig"
}
