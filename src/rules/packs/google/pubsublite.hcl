rule "google_pubsub_lite_reservation" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/reservations/${config.name}"
  )
}

rule "google_pubsub_lite_subscription" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/locations/${config.zone}/subscriptions/${config.name}"
  )

  read {
    attributes = ["region"]
    confirm    = object.zone == value || startswith(object.zone, "${value}-")
    reason     = "The location in the ID is this region or a zone of it."
  }
}

rule "google_pubsub_lite_topic" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/locations/${config.zone}/topics/${config.name}"
  )

  read {
    attributes = ["region"]
    confirm    = object.zone == value || startswith(object.zone, "${value}-")
    reason     = "The location in the ID is this region or a zone of it."
  }
}
