rule "google_scc_folder_notification_config" {
  id = "folders/${config.folder}/notificationConfigs/${config.config_id}"
}

rule "google_scc_folder_scc_big_query_export" {
  id = "folders/${config.folder}/bigQueryExports/${config.big_query_export_id}"
}

rule "google_scc_notification_config" {
  read {
    attributes = ["config_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_scc_organization_scc_big_query_export" {
  id = "organizations/${config.organization}/bigQueryExports/${config.big_query_export_id}"
}

rule "google_scc_project_notification_config" {
  read {
    attributes = ["config_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_scc_project_scc_big_query_export" {
  id = (
    config.project == null
    ? config.big_query_export_id
    : "projects/${config.project}/bigQueryExports/${config.big_query_export_id}"
  )
}
