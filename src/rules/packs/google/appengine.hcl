rule "google_app_engine_application" {
  read {
    attributes = ["iap.oauth2_client_secret"]
    confirm    = sha256(value) == object.iap[0].oauth2_client_secret_sha256 ? true : null
    reason     = "It matches the hash that App Engine reports."
  }

  unverified {
    attributes = ["iap.oauth2_client_secret"]
    reason     = "It does not match the hash that App Engine reports."
  }
}

rule "google_app_engine_application_url_dispatch_rules" {
  id = config.project
}

rule "google_app_engine_domain_mapping" {
  id = (
    config.project == null
    ? config.domain_name
    : "apps/${config.project}/domainMappings/${config.domain_name}"
  )

  directive {
    attributes = ["override_strategy"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_app_engine_firewall_rule" {
  id = (
    config.project == null
    ? config.priority
    : "apps/${config.project}/firewall/ingressRules/${config.priority}"
  )
}

rule "google_app_engine_flexible_app_version" {
  id = (
    config.project == null
    ? "${config.service}/${config.version_id}"
    : "apps/${config.project}/services/${config.service}/versions/${config.version_id}"
  )

  directive {
    attributes = ["noop_on_destroy", "delete_service_on_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  unverified {
    attributes = ["beta_settings", "env_variables", "deployment", "entrypoint"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_app_engine_service_network_settings" {
  id = (
    config.project == null
    ? config.service
    : "apps/${config.project}/services/${config.service}"
  )
}

rule "google_app_engine_service_split_traffic" {
  id = (
    config.project == null
    ? config.service
    : "apps/${config.project}/services/${config.service}"
  )

  directive {
    attributes = ["migrate_traffic"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }

  unverified {
    attributes = ["split"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_app_engine_standard_app_version" {
  id = (
    config.project == null
    ? "${config.service}/${config.version_id}"
    : "apps/${config.project}/services/${config.service}/versions/${config.version_id}"
  )

  directive {
    attributes = ["noop_on_destroy", "delete_service_on_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  unverified {
    attributes = ["threadsafe", "env_variables", "deployment", "entrypoint"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
