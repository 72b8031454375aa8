rule "google_parameter_manager_regional_parameter" {
  id = (
    config.project == null
    ? "${config.location}/${config.parameter_id}"
    : "projects/${config.project}/locations/${config.location}/parameters/${config.parameter_id}"
  )
}
