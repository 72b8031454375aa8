rule "google_ml_engine_model" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/models/${config.name}"
  )
}
