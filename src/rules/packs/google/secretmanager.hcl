rule "google_secret_manager_secret" {
  id = (
    config.project == null
    ? config.secret_id
    : "projects/${config.project}/secrets/${config.secret_id}"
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

rule "google_secret_manager_secret_version" {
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
    witness "google_secret_manager_secret" {
      project   = split("/", value)[1]
      secret_id = basename(value)
    }
    confirm = object.name == "${witness.name}/versions/${object.version}"
    reason  = "It is the same secret: one name has the ID of the project, and the other its number."
  }

  read {
    attributes = ["project"]
    witness "google_secret_manager_secret" {
      project   = value
      secret_id = basename(object.secret)
    }
    confirm = object.name == "${witness.name}/versions/${object.version}"
    reason  = "The secret of this name in this project is the one that holds the version."
  }

  unverified {
    attributes = ["secret_data"]
    when       = try(length(live), 0) == 0
    reason     = "The version is disabled, or its data may not be read with these credentials."
  }

  unchecked {
    attributes = ["secret_data"]
    when       = false
    reason     = "A block that leaves it out gives the data as secret_data_wo."
  }
}
