rule "google_secure_source_manager_branch_rule" {
  id = (
    config.project == null
    ? "${config.location}/${config.repository_id}/${config.branch_rule_id}"
    : "projects/${config.project}/locations/${config.location}/repositories/${config.repository_id}/branchRules/${config.branch_rule_id}"
  )
}

rule "google_secure_source_manager_hook" {
  id = (
    config.project == null
    ? "${config.location}/${config.repository_id}/${config.hook_id}"
    : "projects/${config.project}/locations/${config.location}/repositories/${config.repository_id}/hooks/${config.hook_id}"
  )

  assumed {
    attributes = ["sensitive_query_string"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_secure_source_manager_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.instance_id}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.instance_id}"
  )
}

rule "google_secure_source_manager_repository" {
  id = (
    config.project == null
    ? "${config.location}/${config.repository_id}"
    : "projects/${config.project}/locations/${config.location}/repositories/${config.repository_id}"
  )

  assumed {
    attributes = ["initial_config"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
