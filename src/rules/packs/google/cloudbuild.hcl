rule "google_cloudbuild_bitbucket_server_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.config_id}"
    : "projects/${config.project}/locations/${config.location}/bitbucketServerConfigs/${config.config_id}"
  )
}

rule "google_cloudbuild_worker_pool" {
  id = "projects/${config.project}/locations/${config.location}/workerPools/${config.name}"
}
