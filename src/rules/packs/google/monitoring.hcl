rule "google_monitoring_metric_descriptor" {
  unverified {
    attributes = ["metadata"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  assumed {
    attributes = ["launch_stage"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_monitoring_notification_channel" {
  directive {
    attributes = ["force_delete"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["sensitive_labels"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unchecked {
    attributes = ["sensitive_labels"]
    when       = !contains(["email", "sms", "pubsub"], object.type)
    reason     = "A channel of this type may have a token or password, which the provider never reads."
  }
}

rule "google_monitoring_service" {
  id = (
    config.project == null
    ? config.service_id
    : "projects/${config.project}/services/${config.service_id}"
  )
}

rule "google_monitoring_slo" {
  read {
    attributes = ["service"]
    confirm    = value == regex("(?:^|/)services/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_monitoring_uptime_check_config" {
  assumed {
    attributes = ["http_check.auth_info.password", "http_check.auth_info.password_wo_version"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}
