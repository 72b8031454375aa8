rule "google_chronicle_dashboard_chart" {
  unverified {
    attributes = ["dashboard_query", "chart_layout"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  unverified {
    attributes = ["native_dashboard"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_chronicle_data_access_label" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.data_access_label_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/dataAccessLabels/${config.data_access_label_id}"
  )
}

rule "google_chronicle_data_access_scope" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.data_access_scope_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/dataAccessScopes/${config.data_access_scope_id}"
  )
}

rule "google_chronicle_data_table" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.data_table_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/dataTables/${config.data_table_id}"
  )
}

rule "google_chronicle_reference_list" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.reference_list_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/referenceLists/${config.reference_list_id}"
  )
}

rule "google_chronicle_retrohunt" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.rule}/${config.retrohunt}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/rules/${config.rule}/retrohunts/${config.retrohunt}"
  )
}

rule "google_chronicle_rule" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.rule_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/rules/${config.rule_id}"
  )
}

rule "google_chronicle_rule_deployment" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.rule}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/rules/${config.rule}/deployment"
  )
}

rule "google_chronicle_watchlist" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.watchlist_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/watchlists/${config.watchlist_id}"
  )
}
