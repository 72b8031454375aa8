rule "google_database_migration_service_connection_profile" {
  id = (
    config.project == null
    ? "${config.location}/${config.connection_profile_id}"
    : "projects/${config.project}/locations/${config.location}/connectionProfiles/${config.connection_profile_id}"
  )

  read {
    attributes = ["mysql.password"]
    confirm    = object.mysql[0].password_set == false ? false : null
    reason     = "The profile reports in password_set whether it has one."
  }

  assumed {
    attributes = ["mysql.password"]
    when       = object.mysql[0].password_set
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  read {
    attributes = ["oracle.password"]
    confirm    = object.oracle[0].password_set == false ? false : null
    reason     = "The profile reports in password_set whether it has one."
  }

  assumed {
    attributes = ["oracle.password"]
    when       = object.oracle[0].password_set
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  read {
    attributes = ["postgresql.password"]
    confirm    = object.postgresql[0].password_set == false ? false : null
    reason     = "The profile reports in password_set whether it has one."
  }

  assumed {
    attributes = ["postgresql.password"]
    when       = object.postgresql[0].password_set
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = [
      "alloydb.settings.initial_user.password",
      "cloudsql.settings.root_password",
      "oracle.forward_ssh_connectivity.password",
      "oracle.forward_ssh_connectivity.private_key",
      "mysql.ssl.ca_certificate",
      "mysql.ssl.client_certificate",
      "mysql.ssl.client_key",
      "postgresql.ssl.ca_certificate",
      "postgresql.ssl.client_certificate",
      "postgresql.ssl.client_key",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }

  unverified {
    attributes = ["oracle.ssl"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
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
