rule "google_datastream_connection_profile" {
  id = (
    config.project == null
    ? "${config.location}/${config.connection_profile_id}"
    : "projects/${config.project}/locations/${config.location}/connectionProfiles/${config.connection_profile_id}"
  )

  directive {
    attributes = ["create_without_validation"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }

  assumed {
    attributes = [
      "postgresql_profile.ssl_config.server_verification.ca_certificate",
      "mongodb_profile.ssl_config.client_key",
      "mongodb_profile.ssl_config.client_certificate",
      "mongodb_profile.ssl_config.ca_certificate",
      "mongodb_profile.ssl_config.secret_manager_stored_client_key",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }

  unverified {
    attributes = ["postgresql_profile.ssl_config.server_and_client_verification"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_datastream_private_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.private_connection_id}"
    : "projects/${config.project}/locations/${config.location}/privateConnections/${config.private_connection_id}"
  )

  directive {
    attributes = ["create_without_validation"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_datastream_stream" {
  id = (
    config.project == null
    ? "${config.location}/${config.stream_id}"
    : "projects/${config.project}/locations/${config.location}/streams/${config.stream_id}"
  )

  directive {
    attributes = ["create_without_validation"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }

  read {
    attributes = ["desired_state"]
    confirm    = value == object.state ? true : null
    reason     = "The object reports that it is in this state."
  }

  unverified {
    attributes = ["desired_state"]
    reason     = "The provider keeps the desired state as given, and the object may be in another."
  }
}
