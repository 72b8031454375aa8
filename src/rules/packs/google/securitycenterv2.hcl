rule "google_scc_v2_folder_mute_config" {
  id = "folders/${config.folder}/locations/${config.location}/muteConfigs/${config.mute_config_id}"
}

rule "google_scc_v2_folder_notification_config" {
  id = "folders/${config.folder}/locations/${config.location}/notificationConfigs/${config.config_id}"
}

rule "google_scc_v2_folder_scc_big_query_export" {
  id = "folders/${config.folder}/locations/${config.location}/bigQueryExports/${config.big_query_export_id}"
}

rule "google_scc_v2_organization_mute_config" {
  id = "organizations/${config.organization}/locations/${config.location}/muteConfigs/${config.mute_config_id}"
}

rule "google_scc_v2_organization_scc_big_query_export" {
  id = "organizations/${config.organization}/locations/${config.location}/bigQueryExports/${config.big_query_export_id}"
}

rule "google_scc_v2_organization_scc_big_query_exports" {
  id = "organizations/${config.organization}/locations/${config.location}/bigQueryExports/${config.big_query_export_id}"
}

rule "google_scc_v2_project_mute_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.mute_config_id}"
    : "projects/${config.project}/locations/${config.location}/muteConfigs/${config.mute_config_id}"
  )
}

rule "google_scc_v2_project_scc_big_query_export" {
  id = (
    config.project == null
    ? "${config.location}/${config.big_query_export_id}"
    : "projects/${config.project}/locations/${config.location}/bigQueryExports/${config.big_query_export_id}"
  )
}
