rule "google_observability_trace_scope" {
  id = (
    config.project == null
    ? "${config.location}/${config.trace_scope_id}"
    : "projects/${config.project}/locations/${config.location}/traceScopes/${config.trace_scope_id}"
  )
}
