rule "google_ces_agent" {
  read {
    attributes = ["agent_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_ces_app" {
  read {
    attributes = ["app_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_ces_app_root_agent_association" {
  unverified {
    attributes = ["agent_id"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_ces_app_version" {
  read {
    attributes = ["app_version_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_ces_deployment" {
  unverified {
    attributes = ["app_version"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_ces_example" {
  read {
    attributes = ["example_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_ces_guardrail" {
  read {
    attributes = ["guardrail_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_ces_tool" {
  read {
    attributes = ["tool_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}

rule "google_ces_toolset" {
  id = (
    config.project == null
    ? "${config.location}/${config.app}/${config.toolset_id}"
    : "projects/${config.project}/locations/${config.location}/apps/${config.app}/toolsets/${config.toolset_id}"
  )
}
