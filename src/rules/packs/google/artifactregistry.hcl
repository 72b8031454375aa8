rule "google_artifact_registry_repository" {
  id = (
    config.project == null
    ? "${config.location}/${config.repository_id}"
    : "projects/${config.project}/locations/${config.location}/repositories/${config.repository_id}"
  )

  directive {
    attributes = ["remote_repository_config.disable_upstream_validation"]
    reason     = "Only steers the request that creates the object; Google Cloud does not store it."
  }
}

rule "google_artifact_registry_rule" {
  id = (
    config.project == null
    ? "${config.location}/${config.repository_id}/${config.rule_id}"
    : "projects/${config.project}/locations/${config.location}/repositories/${config.repository_id}/rules/${config.rule_id}"
  )
}
