rule "google_logging_folder_settings" {
  id = "folders/${config.folder}/settings"
}

rule "google_logging_linked_dataset" {
  id = "${config.parent}/locations/${config.location}/buckets/${config.bucket}/links/${config.link_id}"
}

rule "google_logging_log_scope" {
  id = "${config.parent}/locations/${config.location}/logScopes/${config.name}"
}

rule "google_logging_log_view" {
  id = "${config.parent}/locations/${config.location}/buckets/${config.bucket}/views/${config.name}"
}

rule "google_logging_organization_settings" {
  id = "organizations/${config.organization}/settings"
}

rule "google_logging_project_sink" {
  id = "projects/${config.project}/sinks/${config.name}"

  read {
    attributes = ["custom_writer_identity"]
    confirm    = trimprefix(value, "serviceAccount:") == trimprefix(object.writer_identity, "serviceAccount:")
    reason     = "The sink reports this account as its writer_identity."
  }
}

rule "google_logging_saved_query" {
  id = "${config.parent}/locations/${config.location}/savedQueries/${config.name}"
}
