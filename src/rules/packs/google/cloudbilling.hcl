rule "google_billing_project_info" {
  id = "projects/${config.project}"
}
