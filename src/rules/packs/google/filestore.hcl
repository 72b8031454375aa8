rule "google_filestore_backup" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/backups/${config.name}"
  )
}

rule "google_filestore_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.name}"
  )

  unverified {
    attributes = ["desired_replica_state"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  assumed {
    attributes = ["initial_replication"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  read {
    attributes = ["zone"]
    confirm    = value == object.location
    reason     = "The object reports it as its location."
  }

  unverified {
    attributes = ["networks.reserved_ip_range"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_filestore_snapshot" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance}/snapshots/${config.name}"
  )
}
