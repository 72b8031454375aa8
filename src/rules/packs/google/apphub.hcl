rule "google_apphub_application" {
  id = (
    config.project == null
    ? "${config.location}/${config.application_id}"
    : "projects/${config.project}/locations/${config.location}/applications/${config.application_id}"
  )
}

rule "google_apphub_boundary" {
  id = (
    config.project == null
    ? config.location
    : "projects/${config.project}/locations/${config.location}/boundary"
  )
}

rule "google_apphub_service" {
  id = (
    config.project == null
    ? "${config.location}/${config.application_id}/${config.service_id}"
    : "projects/${config.project}/locations/${config.location}/applications/${config.application_id}/services/${config.service_id}"
  )
}

rule "google_apphub_service_project_attachment" {
  id = (
    config.project == null
    ? config.service_project_attachment_id
    : "projects/${config.project}/locations/global/serviceProjectAttachments/${config.service_project_attachment_id}"
  )

  assumed {
    attributes = ["service_project"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_apphub_workload" {
  id = (
    config.project == null
    ? "${config.location}/${config.application_id}/${config.workload_id}"
    : "projects/${config.project}/locations/${config.location}/applications/${config.application_id}/workloads/${config.workload_id}"
  )
}
