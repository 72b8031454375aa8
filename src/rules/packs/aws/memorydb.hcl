rule "aws_memorydb_acl" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_memorydb_cluster" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["final_snapshot_name"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["snapshot_arns", "snapshot_name"]
    reason     = "Says what the cluster's data was first created from, which the provider never reads back."
  }

  unchecked {
    attributes = ["snapshot_arns", "snapshot_name"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  equivalent {
    attributes  = ["maintenance_window"]
    overwritten = true
    when        = lower(value) == lower(live)
    reason      = "MemoryDB reports the days in lower case."
  }
}

rule "aws_memorydb_parameter_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["parameter"]
    confirm    = true
    reason     = "The provider lists a parameter that is at its default only when asked for it, and then reports the live value."
  }
}

rule "aws_memorydb_snapshot" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_memorydb_subnet_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_memorydb_user" {
  examined = true
  id       = join("@", concat([config.user_name], compact([config.region])))

  read {
    attributes = ["authentication_mode.passwords"]
    when       = length(value) != try(object.authentication_mode[0].password_count, 0)
    confirm    = false
    reason     = "The live user has a different number of passwords."
  }

  assumed {
    attributes = ["authentication_mode.passwords"]
    when       = length(value) == try(object.authentication_mode[0].password_count, 0)
    reason     = "AWS accepts passwords but never returns them."
  }
}
