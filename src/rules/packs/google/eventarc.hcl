rule "google_eventarc_channel" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/channels/${config.name}"
  )
}

rule "google_eventarc_enrollment" {
  id = (
    config.project == null
    ? "${config.location}/${config.enrollment_id}"
    : "projects/${config.project}/locations/${config.location}/enrollments/${config.enrollment_id}"
  )
}

rule "google_eventarc_google_api_source" {
  id = (
    config.project == null
    ? "${config.location}/${config.google_api_source_id}"
    : "projects/${config.project}/locations/${config.location}/googleApiSources/${config.google_api_source_id}"
  )
}

rule "google_eventarc_google_channel_config" {
  id = (
    config.project == null
    ? config.location
    : "projects/${config.project}/locations/${config.location}/googleChannelConfig"
  )
}

rule "google_eventarc_message_bus" {
  id = (
    config.project == null
    ? "${config.location}/${config.message_bus_id}"
    : "projects/${config.project}/locations/${config.location}/messageBuses/${config.message_bus_id}"
  )
}

rule "google_eventarc_pipeline" {
  id = (
    config.project == null
    ? "${config.location}/${config.pipeline_id}"
    : "projects/${config.project}/locations/${config.location}/pipelines/${config.pipeline_id}"
  )
}

rule "google_eventarc_trigger" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/triggers/${config.name}"
  )
}
