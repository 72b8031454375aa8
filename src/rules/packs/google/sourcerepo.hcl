rule "google_sourcerepo_repository" {
  id = "projects/${config.project}/repos/${config.name}"

  directive {
    attributes = ["create_ignore_already_exists"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}
