rule "google_memorystore_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance_id}"
  )

  assumed {
    attributes = ["gcs_source", "managed_backup_source"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  unchecked {
    attributes = ["gcs_source", "managed_backup_source"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_memorystore_instance_desired_user_created_endpoints" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/instances/${config.name}"
  )
}
