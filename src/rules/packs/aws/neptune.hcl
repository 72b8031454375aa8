rule "aws_neptune_cluster" {
  id = join("@", concat([config.cluster_identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately", "allow_major_version_upgrade", "neptune_instance_parameter_group_name"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot", "final_snapshot_identifier"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }

  assumed {
    attributes = ["snapshot_identifier"]
    reason     = "Says what the cluster was first created from, which the provider never reads back."
  }
}

rule "aws_neptune_cluster_instance" {
  id = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }
}
