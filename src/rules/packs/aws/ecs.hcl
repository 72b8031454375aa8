rule "aws_ecs_capacity_provider" {}

rule "aws_ecs_cluster" {
  id = join("@", concat([config.name], compact([config.region])))
}

rule "aws_ecs_cluster_capacity_providers" {
  id = join("@", concat([config.cluster_name], compact([config.region])))
}

rule "aws_ecs_express_gateway_service" {
  directive {
    attributes = ["wait_for_steady_state"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}

rule "aws_ecs_service" {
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
}

rule "aws_ecs_task_definition" {
  directive {
    attributes = ["skip_destroy"]
    reason     = "Only tells the provider to leave the revision in place on destroy; AWS does not store it."
  }

  directive {
    attributes = ["track_latest"]
    reason     = "Only tells the provider to follow the newest revision of the family; ECS does not store it."
  }
}

rule "aws_ecs_task_set" {
  directive {
    attributes = ["force_delete"]
    reason     = "Only lets the provider delete the task set without scaling it down first; ECS does not store it."
  }

  directive {
    attributes = ["wait_until_stable", "wait_until_stable_timeout"]
    reason     = "Only sets whether and how long the provider waits after a change; AWS does not store it."
  }
}
