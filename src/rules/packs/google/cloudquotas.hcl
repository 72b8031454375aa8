rule "google_cloud_quotas_quota_preference" {
  id = "${config.parent}/locations/global/quotaPreferences/${config.name}"

  directive {
    attributes = ["ignore_safety_checks"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }

  unverified {
    attributes = ["justification", "contact_email"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  unverified {
    attributes = ["quota_config.annotations"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
