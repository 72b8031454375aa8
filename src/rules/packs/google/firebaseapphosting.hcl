rule "google_firebase_app_hosting_backend" {
  id = (
    config.project == null
    ? "${config.location}/${config.backend_id}"
    : "projects/${config.project}/locations/${config.location}/backends/${config.backend_id}"
  )
}

rule "google_firebase_app_hosting_build" {
  id = (
    config.project == null
    ? "${config.location}/${config.backend}/${config.build_id}"
    : "projects/${config.project}/locations/${config.location}/backends/${config.backend}/builds/${config.build_id}"
  )
}

rule "google_firebase_app_hosting_default_domain" {
  id = (
    config.project == null
    ? "${config.location}/${config.backend}/${config.domain_id}"
    : "projects/${config.project}/locations/${config.location}/backends/${config.backend}/domains/${config.domain_id}"
  )
}

rule "google_firebase_app_hosting_domain" {
  id = (
    config.project == null
    ? "${config.location}/${config.backend}/${config.domain_id}"
    : "projects/${config.project}/locations/${config.location}/backends/${config.backend}/domains/${config.domain_id}"
  )
}

rule "google_firebase_app_hosting_traffic" {
  id = (
    config.project == null
    ? "${config.location}/${config.backend}"
    : "projects/${config.project}/locations/${config.location}/backends/${config.backend}/traffic"
  )
}
