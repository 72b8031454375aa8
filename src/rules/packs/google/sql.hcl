rule "google_sql_database" {
  id = (
    config.project == null
    ? "instances/${config.instance}/databases/${config.name}"
    : "projects/${config.project}/instances/${config.instance}/databases/${config.name}"
  )
}

rule "google_sql_database_instance" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/instances/${config.name}"
  )

  directive {
    attributes = ["final_backup_description"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["root_password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unchecked {
    attributes = ["root_password"]
    when       = config.root_password_wo == null && object.master_instance_name == ""
    reason     = "The default user may have a password, which the provider never reads."
  }

  assumed {
    attributes = ["clone", "point_in_time_restore_context"]
    reason     = "Says what the instance was first created from, which the provider never reads back."
  }

  # Update does act on these two, by restoring the backup over the live data. That must not rest on a guess.
  assumed {
    attributes = ["backupdr_backup", "restore_backup_context"]
    reason     = "Nothing reports whether this backup was restored, and restoring it again would overwrite the data."
  }

  unchecked {
    attributes = ["clone", "point_in_time_restore_context", "backupdr_backup", "restore_backup_context"]
    when       = false
    reason     = "It says where the data once came from, and is no setting of the instance."
  }

  assumed {
    attributes = [
      "replica_configuration.ca_certificate",
      "replica_configuration.client_certificate",
      "replica_configuration.client_key",
      "replica_configuration.connect_retry_interval",
      "replica_configuration.dump_file_path",
      "replica_configuration.master_heartbeat_period",
      "replica_configuration.password",
      "replica_configuration.ssl_cipher",
      "replica_configuration.username",
      "replica_configuration.verify_server_certificate",
    ]
    when    = startswith(object.database_version, "MYSQL") && object.master_instance_name != ""
    guessed = true
    reason  = "It is sent when a MySQL replica is created, and the provider never reads it back."
  }

  read {
    attributes = ["settings.availability_type"]
    when       = object.instance_type == "READ_POOL_INSTANCE"
    confirm    = value == object.settings[0].effective_availability_type ? true : null
    reason     = "A read pool reports it as effective_availability_type."
  }

  equivalent {
    attributes  = ["master_instance_name"]
    when        = value == "${object.project}:${live}"
    overwritten = true
    reason      = "The provider drops the project from the name of a primary in the same project."
  }
}

rule "google_sql_provision_script" {
  unverified {
    attributes = ["database", "description", "instance", "script"]
    reason     = "The script runs once, and nothing reports whether it did."
  }
}

rule "google_sql_source_representation_instance" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/instances/${config.name}"
  )

  assumed {
    attributes = ["password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_sql_user" {
  id = join("/", compact(["${config.project}/${config.instance}", config.host, config.name]))

  unverified {
    attributes = ["database_roles"]
    reason     = "The provider never reads the user's roles, so they may differ."
  }

  assumed {
    attributes = ["password"]
    when       = !startswith(coalesce(object.type, "BUILT_IN"), "CLOUD_IAM")
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unchecked {
    attributes = ["password"]
    when       = config.password_wo == null && !startswith(coalesce(object.type, "BUILT_IN"), "CLOUD_IAM")
    reason     = "The user may have a password, which the provider never reads."
  }

  # Read puts the instance last in the ID, unless it returns early.
  unchecked {
    attributes  = ["name"]
    when        = !endswith(object.id, "/${object.instance}")
    even_if_set = true
    reason      = "The instance is stopped, so the provider did not look for the user."
  }

  unchecked {
    attributes = ["host"]
    when       = !contains(["", "%"], object.host)
    reason     = "The user may connect only from certain hosts. With no host in the import ID, the provider takes the first user of this name."
  }
}
