rule "google_bigquery_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.connection_id}"
    : "projects/${config.project}/locations/${config.location}/connections/${config.connection_id}"
  )

  read {
    attributes = ["cloud_sql.credential"]
    confirm    = object.has_credential == false ? false : null
    reason     = "The connection reports whether it has a credential."
  }

  assumed {
    attributes = ["cloud_sql.credential"]
    when       = object.has_credential
    reason     = "The connection has a credential, which the provider never reads back."
  }

  assumed {
    attributes = ["configuration.authentication.username_password.password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}
