rule "google_parameter_manager_parameter" {
  id = (
    config.project == null
    ? config.parameter_id
    : "projects/${config.project}/locations/global/parameters/${config.parameter_id}"
  )
}
