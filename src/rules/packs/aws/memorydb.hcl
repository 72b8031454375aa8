rule "aws_memorydb_cluster" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["final_snapshot_name"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["snapshot_arns", "snapshot_name"]
    reason     = "Says what the cluster's data was first created from, which the provider never reads back."
  }
}

rule "aws_memorydb_user" {
  id = join("@", concat([config.user_name], compact([config.region])))

  unverified {
    attributes = ["authentication_mode.passwords"]
    when       = length(value) != try(object.authentication_mode[0].password_count, 0)
    reason     = "The live user has a different number of passwords."
  }

  assumed {
    attributes = ["authentication_mode.passwords"]
    reason     = "AWS accepts passwords but never returns it."
  }
}
