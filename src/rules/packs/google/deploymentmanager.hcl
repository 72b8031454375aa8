rule "google_deployment_manager_deployment" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/deployments/${config.name}"
  )

  directive {
    attributes = ["delete_policy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["create_policy"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }

  unverified {
    attributes = ["preview"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  unverified {
    attributes = ["target"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
