rule "google_redis_cluster" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/clusters/${config.name}"
  )

  assumed {
    attributes = ["gcs_source", "managed_backup_source"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  unverified {
    attributes = ["psc_configs"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  unchecked {
    attributes = ["gcs_source", "managed_backup_source"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_redis_cluster_user_created_connections" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/clusters/${config.name}"
  )
}

rule "google_redis_instance" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/instances/${config.name}"
  )

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["reserved_ip_range"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
