rule "google_dialogflow_agent" {
  id = config.project

  unverified {
    attributes = ["avatar_uri", "tier"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_dialogflow_conversation_profile" {
  unverified {
    attributes = ["logging_config"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_dialogflow_encryption_spec" {
  unverified {
    attributes = ["encryption_spec", "location"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_dialogflow_environment" {
  id = (
    config.project == null
    ? "${config.location}/${config.environmentid}"
    : "projects/${config.project}/locations/${config.location}/agent/environments/${config.environmentid}"
  )
}
