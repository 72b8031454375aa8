rule "google_binary_authorization_attestor" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/attestors/${config.name}"
  )
}

rule "google_binary_authorization_policy" {
  id = "projects/${config.project}"
}
