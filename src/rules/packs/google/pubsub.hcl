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

  assumed {
    attributes = ["tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }
}

rule "google_pubsub_topic" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/topics/${config.name}"
  )

  assumed {
    attributes = ["tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }
}
