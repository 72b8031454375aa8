rule "google_firebase_app_check_app_attest_config" {
  id = (
    config.project == null
    ? config.app_id
    : "projects/${config.project}/apps/${config.app_id}/appAttestConfig"
  )
}

rule "google_firebase_app_check_debug_token" {
  assumed {
    attributes = ["token"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_firebase_app_check_device_check_config" {
  id = (
    config.project == null
    ? config.app_id
    : "projects/${config.project}/apps/${config.app_id}/deviceCheckConfig"
  )

  assumed {
    attributes = ["private_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_firebase_app_check_play_integrity_config" {
  id = (
    config.project == null
    ? config.app_id
    : "projects/${config.project}/apps/${config.app_id}/playIntegrityConfig"
  )
}

rule "google_firebase_app_check_recaptcha_enterprise_config" {
  id = (
    config.project == null
    ? config.app_id
    : "projects/${config.project}/apps/${config.app_id}/recaptchaEnterpriseConfig"
  )
}

rule "google_firebase_app_check_recaptcha_v3_config" {
  id = (
    config.project == null
    ? config.app_id
    : "projects/${config.project}/apps/${config.app_id}/recaptchaV3Config"
  )

  assumed {
    attributes = ["site_secret"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_firebase_app_check_service_config" {
  id = (
    config.project == null
    ? config.service_id
    : "projects/${config.project}/services/${config.service_id}"
  )
}
