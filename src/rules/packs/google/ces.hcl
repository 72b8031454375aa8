rule "google_ces_app_root_agent_association" {
  unverified {
    attributes = ["agent_id"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_ces_deployment" {
  unverified {
    attributes = ["app_version"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_ces_toolset" {
  id = (
    config.project == null
    ? "${config.location}/${config.app}/${config.toolset_id}"
    : "projects/${config.project}/locations/${config.location}/apps/${config.app}/toolsets/${config.toolset_id}"
  )
}
