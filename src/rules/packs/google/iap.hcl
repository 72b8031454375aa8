rule "google_iap_settings" {
  assumed {
    attributes = [
      "access_settings.oauth_settings.client_secret",
      "access_settings.workforce_identity_settings.oauth2.client_secret",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_iap_tunnel_dest_group" {
  id = (
    config.project == null
    ? "${config.region}/${config.group_name}"
    : "projects/${config.project}/iap_tunnel/locations/${config.region}/destGroups/${config.group_name}"
  )
}
