rule "google_cloud_tasks_queue" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/queues/${config.name}"
  )

  implied {
    attributes = ["desired_state"]
    when       = object.state != ""
    equals     = object.state
    guessed    = true
    reason     = "Import gives the default, whatever state the object is in."
  }

  read {
    attributes = ["desired_state"]
    when       = object.state != ""
    confirm    = value == object.state
    reason     = "The object reports that it is in this state."
  }

  unverified {
    attributes = ["desired_state"]
    when       = object.state == ""
    reason     = "The provider keeps the desired state as given, and the object reports none."
  }

  unverified {
    attributes = ["app_engine_routing_override"]
    when       = length(object.app_engine_routing_override) > 0
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
