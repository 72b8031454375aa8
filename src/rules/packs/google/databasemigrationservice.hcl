rule "google_database_migration_service_connection_profile" {
  id = (
    config.project == null
    ? "${config.location}/${config.connection_profile_id}"
    : "projects/${config.project}/locations/${config.location}/connectionProfiles/${config.connection_profile_id}"
  )
}

rule "google_database_migration_service_migration_job" {
  id = (
    config.project == null
    ? "${config.location}/${config.migration_job_id}"
    : "projects/${config.project}/locations/${config.location}/migrationJobs/${config.migration_job_id}"
  )
}

rule "google_database_migration_service_private_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.private_connection_id}"
    : "projects/${config.project}/locations/${config.location}/privateConnections/${config.private_connection_id}"
  )

  directive {
    attributes = ["create_without_validation"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}
