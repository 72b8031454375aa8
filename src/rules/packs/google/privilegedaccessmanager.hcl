rule "google_privileged_access_manager_entitlement" {
  id = "${config.parent}/locations/${config.location}/entitlements/${config.entitlement_id}"
}
