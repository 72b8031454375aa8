rule "google_container_analysis_note" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/notes/${config.name}"
  )
}
