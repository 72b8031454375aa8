rule "google_workflows_workflow" {
  id = "projects/${config.project}/locations/${config.region}/workflows/${config.name}"

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["name_prefix"]
    confirm    = startswith(object.name, value)
    reason     = "The name starts with this prefix."
  }
}
