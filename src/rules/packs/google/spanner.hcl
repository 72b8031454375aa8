rule "google_spanner_database" {
  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["ddl"]
    reason     = "Google Cloud stores it, but the provider never reads it back."
  }
}

rule "google_spanner_instance" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_spanner_instance_partition" {
  id = (
    config.project == null
    ? "${config.instance}/${config.name}"
    : "projects/${config.project}/instances/${config.instance}/instancePartitions/${config.name}"
  )
}
