rule "google_iam_access_boundary_policy" {
  id = "${config.parent}/${config.name}"
}

rule "google_iam_deny_policy" {
  id = "${config.parent}/${config.name}"
}
