rule "google_gke_hub_feature_membership" {
  id = "projects/${config.project}/locations/${config.location}/features/${config.feature}/membershipId/${config.membership}"
}

rule "google_gke_hub_membership" {
  id = (
    config.project == null
    ? "${config.location}/${config.membership_id}"
    : "projects/${config.project}/locations/${config.location}/memberships/${config.membership_id}"
  )
}
