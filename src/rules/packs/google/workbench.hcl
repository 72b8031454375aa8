rule "google_workbench_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/instances/${config.name}"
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

  unverified {
    attributes = ["instance_owners"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}
