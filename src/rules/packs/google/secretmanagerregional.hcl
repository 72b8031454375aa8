rule "google_secret_manager_regional_secret" {
  id = (
    config.project == null
    ? "${config.location}/${config.secret_id}"
    : "projects/${config.project}/locations/${config.location}/secrets/${config.secret_id}"
  )

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  unverified {
    attributes = ["ttl"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  assumed {
    attributes = ["tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }
}

rule "google_secret_manager_regional_secret_version" {
  directive {
    attributes = ["is_secret_data_base64"]
    reason     = "Only selects the encoding in which the provider sends and reports the data, which is itself compared."
  }
}
