rule "aws_ecs_account_setting_default" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  distinguishes {
    attributes = ["name"]
    reason     = "The ID is the account, which has many settings."
  }
}

rule "aws_ecs_capacity_provider" {
  examined = true
}

rule "aws_ecs_cluster" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["configuration"]
    when       = try(length(live), 0) == 0
    confirm    = false
    reason     = "The provider reports it whenever the live object has it."
  }
}

rule "aws_ecs_cluster_capacity_providers" {
  examined = true
  id       = join("@", concat([config.cluster_name], compact([config.region])))
}

rule "aws_ecs_express_gateway_service" {
  directive {
    attributes = ["wait_for_steady_state"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_ecs_service" {
  examined = true
  id = join("@", concat(
    ["${basename(coalesce(config.cluster, "default"))}/${config.name}"],
    compact([config.region]),
  ))

  directive {
    attributes = ["force_delete"]
    reason     = "Only lets the provider delete the service without scaling it down first; ECS does not store it."
  }

  directive {
    attributes = ["force_new_deployment", "triggers"]
    reason     = "Only tells the provider when to start a new deployment; ECS does not store it."
  }

  directive {
    attributes = ["wait_for_steady_state", "sigint_rollback"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  equivalent {
    attributes = ["cluster"]
    when       = endswith(live, ":cluster/${value}")
    reason     = "The name is that of the cluster that import reports by its ARN."
  }

  equivalent {
    attributes = ["task_definition"]
    when       = endswith(value, ":task-definition/${live}")
    reason     = "The ARN names the revision that import reports as family and number."
  }

  equivalent {
    attributes = ["iam_role"]
    when       = startswith(value, "arn:") && endswith(value, "/${live}")
    reason     = "The ARN names the role that import reports by its name."
  }

  implied {
    attributes  = ["task_definition"]
    guessed     = true
    overwritten = true
    when = (
      startswith(basename(live), "${basename(value)}:")
      && contains(["", "${regex("^(?:[^:]*:){5}", object.id)}task-definition/"], trimsuffix(value, basename(value)))
    )
    witness "aws_ecs_task_definition" {
      region          = object.region
      task_definition = basename(value)
    }
    equals = basename(witness.arn) == basename(live) ? value : null
    reason = "A family without a revision stands for its newest one, which is the one in use."
  }
}

rule "aws_ecs_tag" {
  examined = true
  id       = join("@", concat(["${config.resource_arn},${config.key}"], compact([config.region])))
}

rule "aws_ecs_task_definition" {
  examined = true

  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the revision in place on destroy; AWS does not store it."
  }

  directive {
    attributes = ["track_latest"]
    reason     = "Only tells the provider to follow the newest revision of the family; ECS does not store it."
  }

  equivalent {
    attributes  = ["cpu"]
    overwritten = true
    when        = tonumber(regex("^([\\d.]+) ?vcpu$", lower(value))[0]) * 1024 == tonumber(live)
    reason      = "ECS converts a number of vCPUs to CPU units."
  }

  equivalent {
    attributes  = ["memory"]
    overwritten = true
    when        = tonumber(regex("^([\\d.]+) ?gb$", lower(value))[0]) * 1024 == tonumber(live)
    reason      = "ECS converts gigabytes to mebibytes."
  }
}

rule "aws_ecs_task_set" {
  examined = true

  directive {
    attributes = ["force_delete"]
    reason     = "Only lets the provider delete the task set without scaling it down first; ECS does not store it."
  }

  directive {
    attributes = ["wait_until_stable", "wait_until_stable_timeout"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }

  reimport {
    attributes = ["cluster", "service"]
    when       = value != live && basename(value) == basename(live)
    id         = "${object.task_set_id},${config.service},${config.cluster}@${object.region}"
    confirm    = probed.arn == object.arn
    reason     = "The importer copies the cluster and the service from the ID, and their names and ARNs lead to the same task set."
  }

  equivalent {
    attributes  = ["task_definition"]
    overwritten = true
    when        = endswith(live, ":task-definition/${value}")
    reason      = "The family and number name the revision that ECS reports by its ARN."
  }
}
