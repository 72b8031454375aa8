rule "google_sql_database" {
  id = (
    config.project == null
    ? "instances/${config.instance}/databases/${config.name}"
    : "projects/${config.project}/instances/${config.instance}/databases/${config.name}"
  )
}

rule "google_sql_database_instance" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/instances/${config.name}"
  )

  directive {
    attributes = ["final_backup_description"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["root_password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["clone", "backupdr_backup", "point_in_time_restore_context"]
    reason     = "Says what the instance was first created from, which the provider never reads back."
  }
}

rule "google_sql_source_representation_instance" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/instances/${config.name}"
  )
}

rule "google_sql_user" {
  assumed {
    attributes = ["password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unverified {
    attributes = ["database_roles"]
    reason     = "The provider never reads the user's roles, so they may differ."
  }
}
