rule "google_model_armor_template" {
  id = (
    config.project == null
    ? "${config.location}/${config.template_id}"
    : "projects/${config.project}/locations/${config.location}/templates/${config.template_id}"
  )
}
