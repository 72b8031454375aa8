rule "aws_neptune_cluster" {
  examined = true
  id       = join("@", concat([config.cluster_identifier], compact([config.region])))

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

  unchecked {
    attributes = ["snapshot_identifier"]
    when       = false
    reason     = "It says only where the first contents came from, and is no setting of the live object."
  }

  equivalent {
    attributes  = ["availability_zones"]
    overwritten = true
    when        = length(value) > 0 && length(live) == 3 && length(setsubtract(value, live)) == 0
    reason      = "A cluster always spans three zones, and AWS adds to a list that has fewer."
  }
}

rule "aws_neptune_cluster_endpoint" {
  examined = true
  id = join("@", concat(
    ["${config.cluster_identifier}:${config.cluster_endpoint_identifier}"],
    compact([config.region]),
  ))
}

rule "aws_neptune_cluster_instance" {
  examined = true
  id       = join("@", concat([config.identifier], compact([config.region])))

  directive {
    attributes = ["apply_immediately"]
    reason     = "Only says how a later modification is to be carried out; AWS does not store it."
  }

  directive {
    attributes = ["skip_final_snapshot"]
    reason     = "Only decides which backups are taken or kept on destroy; AWS does not store it."
  }
}

rule "aws_neptune_cluster_parameter_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  equivalent {
    attributes  = ["parameter"]
    overwritten = true
    when        = { for it in value : lower(it.name) => it.value } == { for it in live : lower(it.name) => it.value }
    reason      = "Every parameter has the configured value. The apply method only says when a change takes effect."
  }

  read {
    attributes = ["parameter"]
    confirm    = true
    reason     = "The provider lists a parameter that is at its default only when asked for it, and then reports the live value."
  }
}

rule "aws_neptune_cluster_snapshot" {
  examined = true
  id       = join("@", concat([config.db_cluster_snapshot_identifier], compact([config.region])))
}

rule "aws_neptune_event_subscription" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_neptune_global_cluster" {
  examined = true
  id       = join("@", concat([config.global_cluster_identifier], compact([config.region])))

  read {
    attributes = ["source_db_cluster_identifier"]
    confirm    = contains(object.global_cluster_members[*].db_cluster_arn, value) ? true : null
    reason     = "The source cluster is a member of the global cluster."
  }
}

rule "aws_neptune_parameter_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  equivalent {
    attributes  = ["parameter"]
    overwritten = true
    when        = { for it in value : lower(it.name) => it.value } == { for it in live : lower(it.name) => it.value }
    reason      = "Every parameter has the configured value. The apply method only says when a change takes effect."
  }
}

rule "aws_neptune_subnet_group" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}
