rule "google_pubsub_schema" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/schemas/${config.name}"
  )
}

rule "google_pubsub_subscription" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/subscriptions/${config.name}"
  )
}

rule "google_pubsub_topic" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/topics/${config.name}"
  )
}
