rule "google_sourcerepo_repository" {
  id = "projects/${config.project}/repos/${config.name}"
}
