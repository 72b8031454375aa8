rule "google_memcache_instance" {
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
    attributes = ["reserved_ip_range_id"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
