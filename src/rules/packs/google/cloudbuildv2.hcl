rule "google_cloudbuildv2_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/connections/${config.name}"
  )
}

rule "google_cloudbuildv2_repository" {
  id = (
    config.project == null
    ? "${config.location}/${config.parent_connection}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/connections/${config.parent_connection}/repositories/${config.name}"
  )
}
