rule "google_cloud_tasks_queue" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/queues/${config.name}"
  )

  unverified {
    attributes = ["app_engine_routing_override"]
    when       = length(object.app_engine_routing_override) > 0
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
