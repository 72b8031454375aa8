rule "google_developer_connect_account_connector" {
  id = (
    config.project == null
    ? "${config.location}/${config.account_connector_id}"
    : "projects/${config.project}/locations/${config.location}/accountConnectors/${config.account_connector_id}"
  )
}

rule "google_developer_connect_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.connection_id}"
    : "projects/${config.project}/locations/${config.location}/connections/${config.connection_id}"
  )
}

rule "google_developer_connect_git_repository_link" {
  id = (
    config.project == null
    ? "${config.location}/${config.parent_connection}/${config.git_repository_link_id}"
    : "projects/${config.project}/locations/${config.location}/connections/${config.parent_connection}/gitRepositoryLinks/${config.git_repository_link_id}"
  )
}

rule "google_developer_connect_insights_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.insights_config_id}"
    : "projects/${config.project}/locations/${config.location}/insightsConfigs/${config.insights_config_id}"
  )
}
