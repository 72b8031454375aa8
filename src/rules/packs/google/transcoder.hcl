rule "google_transcoder_job" {
  assumed {
    attributes = ["template_id"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  read {
    attributes = ["location"]
    confirm    = value == regex("(?:^|/)locations/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_transcoder_job_template" {
  id = (
    config.project == null
    ? "${config.location}/${config.job_template_id}"
    : "projects/${config.project}/locations/${config.location}/jobTemplates/${config.job_template_id}"
  )
}
