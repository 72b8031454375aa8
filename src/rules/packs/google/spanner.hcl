rule "google_spanner_database" {
  id = (
    config.project == null
    ? "${basename(config.instance)}/${config.name}"
    : "projects/${config.project}/instances/${basename(config.instance)}/databases/${config.name}"
  )

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  unverified {
    attributes = ["ddl"]
    reason     = "The provider never reads the schema. An apply runs every statement again, so assume it if the database already has them."
  }

  assumed {
    attributes = ["default_time_zone"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  equivalent {
    attributes = ["encryption_config.kms_key_names"]
    when       = toset(value) == toset(live)
    reason     = "They are the same keys in another order."
  }
}

rule "google_spanner_instance" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/instances/${config.name}"
  )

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
