rule "google_apihub_curation" {
  id = (
    config.project == null
    ? "${config.location}/${config.curation_id}"
    : "projects/${config.project}/locations/${config.location}/curations/${config.curation_id}"
  )
}

rule "google_apihub_host_project_registration" {
  id = (
    config.project == null
    ? "${config.location}/${config.host_project_registration_id}"
    : "projects/${config.project}/locations/${config.location}/hostProjectRegistrations/${config.host_project_registration_id}"
  )
}

rule "google_apihub_plugin" {
  id = (
    config.project == null
    ? "${config.location}/${config.plugin_id}"
    : "projects/${config.project}/locations/${config.location}/plugins/${config.plugin_id}"
  )
}

rule "google_apihub_plugin_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.plugin}/${config.plugin_instance_id}"
    : "projects/${config.project}/locations/${config.location}/plugins/${config.plugin}/instances/${config.plugin_instance_id}"
  )
}
