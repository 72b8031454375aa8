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

  unverified {
    attributes = ["postgresql_profile.ssl_config.server_and_client_verification"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  read {
    attributes = ["mysql_profile.ssl_config.ca_certificate"]
    confirm    = try(object.mysql_profile[0].ssl_config[0].ca_certificate_set, false) == true ? null : false
    reason     = "Datastream reports in ca_certificate_set whether the profile has one."
  }

  assumed {
    attributes = ["mysql_profile.ssl_config.ca_certificate"]
    when       = object.mysql_profile[0].ssl_config[0].ca_certificate_set
    reason     = "Datastream reports that the profile has one, but never returns it."
  }

  read {
    attributes = ["mysql_profile.ssl_config.client_certificate"]
    confirm    = try(object.mysql_profile[0].ssl_config[0].client_certificate_set, false) == true ? null : false
    reason     = "Datastream reports in client_certificate_set whether the profile has one."
  }

  assumed {
    attributes = ["mysql_profile.ssl_config.client_certificate"]
    when       = object.mysql_profile[0].ssl_config[0].client_certificate_set
    reason     = "Datastream reports that the profile has one, but never returns it."
  }

  read {
    attributes = ["mysql_profile.ssl_config.client_key"]
    confirm    = try(object.mysql_profile[0].ssl_config[0].client_key_set, false) == true ? null : false
    reason     = "Datastream reports in client_key_set whether the profile has one."
  }

  assumed {
    attributes = ["mysql_profile.ssl_config.client_key"]
    when       = object.mysql_profile[0].ssl_config[0].client_key_set
    reason     = "Datastream reports that the profile has one, but never returns it."
  }

  read {
    attributes = ["mongodb_profile.ssl_config.ca_certificate"]
    confirm    = try(object.mongodb_profile[0].ssl_config[0].ca_certificate_set, false) == true ? null : false
    reason     = "Datastream reports in ca_certificate_set whether the profile has one."
  }

  assumed {
    attributes = ["mongodb_profile.ssl_config.ca_certificate"]
    when       = object.mongodb_profile[0].ssl_config[0].ca_certificate_set
    reason     = "Datastream reports that the profile has one, but never returns it."
  }

  read {
    attributes = ["mongodb_profile.ssl_config.client_certificate"]
    confirm    = try(object.mongodb_profile[0].ssl_config[0].client_certificate_set, false) == true ? null : false
    reason     = "Datastream reports in client_certificate_set whether the profile has one."
  }

  assumed {
    attributes = ["mongodb_profile.ssl_config.client_certificate"]
    when       = object.mongodb_profile[0].ssl_config[0].client_certificate_set
    reason     = "Datastream reports that the profile has one, but never returns it."
  }

  read {
    attributes = ["mongodb_profile.ssl_config.client_key"]
    confirm    = try(object.mongodb_profile[0].ssl_config[0].client_key_set, false) == true ? null : false
    reason     = "Datastream reports in client_key_set whether the profile has one."
  }

  assumed {
    attributes = ["mongodb_profile.ssl_config.client_key"]
    when       = object.mongodb_profile[0].ssl_config[0].client_key_set
    reason     = "Datastream reports that the profile has one, but never returns it."
  }

  assumed {
    attributes = ["mongodb_profile.ssl_config.secret_manager_stored_client_key"]
    when       = object.mongodb_profile[0].ssl_config[0].client_key_set
    reason     = "Datastream reports that the profile has a key, but not where it is kept."
  }

  assumed {
    attributes = ["forward_ssh_connectivity.password", "forward_ssh_connectivity.private_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["mysql_profile.password"]
    when       = try(length(object.mysql_profile[0].secret_manager_stored_password), 0) == 0
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["oracle_profile.password"]
    when       = try(length(object.oracle_profile[0].secret_manager_stored_password), 0) == 0
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["postgresql_profile.password"]
    when       = try(length(object.postgresql_profile[0].secret_manager_stored_password), 0) == 0
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["sql_server_profile.password"]
    when       = try(length(object.sql_server_profile[0].secret_manager_stored_password), 0) == 0
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["mongodb_profile.password"]
    when       = try(length(object.mongodb_profile[0].secret_manager_stored_password), 0) == 0
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["postgresql_profile.ssl_config.server_verification.ca_certificate"]
    reason     = "The API accepts this secret, but the provider never reads it back."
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
}
