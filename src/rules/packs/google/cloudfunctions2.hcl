rule "google_cloudfunctions2_function" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/functions/${config.name}"
  )

  unverified {
    attributes = ["build_config.source.storage_source"]
    when       = startswith(live[0].bucket, "gcf-v2-")
    reason     = "Google Cloud reports its own copy of the source, so nothing shows which archive was deployed."
  }
}
