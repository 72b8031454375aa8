# cyrilgdn/postgresql: foreign servers, user mappings and security labels. Each has an importer, but
# Read finds the object by arguments that the importer does not set.

rule "postgresql_server" {
  id         = config.server_name
  from_block = true
  examined   = true
}

rule "postgresql_user_mapping" {
  id         = "${config.user_name}.${config.server_name}"
  from_block = true
  examined   = true

  secret {
    attributes = ["options"]
    when       = can(live.password)
    reason     = "It holds the password for the foreign server."
  }
}

rule "postgresql_security_label" {
  id         = "${config.label_provider}.${config.object_type}.${config.object_name}"
  from_block = true
  examined   = true
}
