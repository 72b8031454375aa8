rule "google_alloydb_backup" {
  id = (
    config.project == null
    ? "${config.location}/${config.backup_id}"
    : "projects/${config.project}/locations/${config.location}/backups/${config.backup_id}"
  )
}

rule "google_alloydb_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.cluster_id}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.cluster_id}"
  )

  directive {
    attributes = ["skip_await_major_version_upgrade"]
    reason     = "Only sets whether the provider waits for the result; Google Cloud does not store it."
  }

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["initial_user"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = [
      "restore_backup_source",
      "restore_continuous_backup_source",
      "restore_backupdr_backup_source",
      "restore_backupdr_pitr_source",
    ]
    reason = "It is sent when the object is created, and the provider never reads it back."
  }

  unchecked {
    attributes = ["restore_*_source"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_alloydb_instance" {
  unverified {
    attributes = ["display_name"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_alloydb_user" {
  assumed {
    attributes = ["password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}
