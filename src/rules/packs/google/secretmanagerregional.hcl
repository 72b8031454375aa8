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

  read {
    attributes = ["ttl"]
    confirm    = try(length(object.expire_time), 0) == 0 ? false : null
    reason     = "A secret that was given a lifetime reports when it expires."
  }

  unchecked {
    attributes = ["ttl"]
    when       = config.expire_time == null && try(length(object.expire_time), 0) > 0
    reason     = "The secret expires, and the provider does not report whether a lifetime set that."
  }
}

rule "google_secret_manager_regional_secret_version" {
  directive {
    attributes = ["is_secret_data_base64"]
    reason     = "Only selects the encoding in which the provider sends and reports the data, which is itself compared."
  }

  implied {
    attributes = ["is_secret_data_base64"]
    when       = config.is_secret_data_base64 == true
    equals     = true
    reason     = "Only selects the encoding in which the provider reports the data, which is itself compared."
  }

  read {
    attributes = ["secret"]
    when       = startswith(value, "projects/") && basename(value) == basename(live)
    witness "google_secret_manager_regional_secret" {
      project   = split("/", value)[1]
      location  = split("/", value)[3]
      secret_id = basename(value)
    }
    confirm = object.name == "${witness.name}/versions/${object.version}"
    reason  = "It is the same secret: one name has the ID of the project, and the other its number."
  }

  unverified {
    attributes = ["secret_data"]
    when       = try(length(live), 0) == 0
    reason     = "The version is disabled, or its data may not be read with these credentials."
  }
}
