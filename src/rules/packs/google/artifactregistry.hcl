rule "google_artifact_registry_repository" {
  id = (
    config.project == null
    ? "${config.location}/${config.repository_id}"
    : "projects/${config.project}/locations/${config.location}/repositories/${config.repository_id}"
  )
}

rule "google_artifact_registry_rule" {
  id = (
    config.project == null
    ? "${config.location}/${config.repository_id}/${config.rule_id}"
    : "projects/${config.project}/locations/${config.location}/repositories/${config.repository_id}/rules/${config.rule_id}"
  )
}
