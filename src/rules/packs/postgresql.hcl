# cyrilgdn/postgresql. Grants and default privileges have no importer. Servers, user mappings and
# security labels have one, but their Read looks them up by attributes that it does not set.

rule "postgresql_*" {
  directive {
    attributes = ["drop_cascade"]
    reason     = "Steers how the object is dropped."
  }
}

rule "postgresql_role" {
  id = config.name

  directive {
    attributes = ["skip_drop_role", "skip_reassign_owned"]
    reason     = "Steers how the role is dropped."
  }
  directive {
    attributes = ["encrypted"]
    reason     = "Deprecated, and ignored by the provider."
  }

  # Read accepts any plain text beside a SCRAM verifier. Given something that looks like a hash, it
  # hands over the verifier, provided that the role can log in and we are a superuser.
  read {
    attributes = ["password"]
    decoy      = "md5-decoy"
    confirm    = password_matches(value, probed.password, object.name)
    reason     = "It matches the verifier that the server stores."
  }
  read {
    attributes = ["password_wo_version"]
    probe      = { password = "md5-decoy" }
    confirm    = probed.password == "" ? false : password_matches(config.password_wo, probed.password, object.name)
    reason     = "The write-only password matches the verifier that the server stores."
  }
  assumed {
    attributes = ["password"]
    reason     = "Only a superuser can read a password's verifier, and only for a role that can log in."
  }
}

rule "postgresql_database" {
  id = config.name

  assumed {
    attributes = ["template"]
    guessed    = true
    reason     = "The server does not record which template a database was copied from."
  }
  directive {
    attributes = ["alter_object_ownership"]
    reason     = "Steers what happens when the owner changes."
  }
}

rule "postgresql_schema" {
  id = "${config.database}.${config.name}"

  directive {
    attributes = ["if_not_exists"]
    reason     = "Steers how the schema is created."
  }
  unverified {
    attributes = ["policy"]
    reason     = "The provider does not report a schema's grants, so they may be missing."
  }
}

rule "postgresql_extension" {
  id = "${config.database}.${config.name}"

  directive {
    attributes = ["create_cascade"]
    reason     = "Steers how the extension is created."
  }
}

rule "postgresql_function" {
  id = "${config.database}.${coalesce(config.schema, "public")}.${config.name}(${join(",", [for arg in config.arg : arg.type if arg.mode != "OUT"])})"
}

rule "postgresql_publication | postgresql_replication_slot" {
  id = "${config.database}.${config.name}"
}

rule "postgresql_physical_replication_slot" {
  id = config.name
}

rule "postgresql_subscription" {
  id = "${config.database}.${config.name}"

  directive {
    attributes = ["create_slot"]
    reason     = "Steers how the subscription is created and dropped."
  }
  read {
    attributes = ["slot_name"]
    reason     = "The provider reports it once the state has a value for it."
  }
}
