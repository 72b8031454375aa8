rule "google_cloud_tasks_queue" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/queues/${config.name}"
  )

  read {
    attributes = ["desired_state"]
    confirm    = value == object.state ? true : null
    reason     = "The object reports that it is in this state."
  }

  unverified {
    attributes = ["desired_state"]
    reason     = "The provider keeps the desired state as given, and the object may be in another."
  }
}
