rule "google_composer_environment" {
  id = "projects/${config.project}/locations/${config.region}/environments/${config.name}"
}

rule "google_composer_user_workloads_config_map" {
  id = (
    config.project == null
    ? "${config.region}/${config.environment}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/environments/${config.environment}/userWorkloadsConfigMaps/${config.name}"
  )
}

rule "google_composer_user_workloads_secret" {
  id = "projects/${config.project}/locations/${config.region}/environments/${config.environment}/userWorkloadsSecrets/${config.name}"
}
