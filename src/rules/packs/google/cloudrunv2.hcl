rule "google_cloud_run_v2_job" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/jobs/${config.name}"
  )
}

rule "google_cloud_run_v2_service" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/services/${config.name}"
  )
}

rule "google_cloud_run_v2_worker_pool" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/workerPools/${config.name}"
  )

  unverified {
    attributes = ["scaling.scaling_mode"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_cloud_run_v2_job | google_cloud_run_v2_service | google_cloud_run_v2_worker_pool" {
  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }
}
