rule "aws_appautoscaling_policy" {
  examined = true
  id = join("@", concat(
    ["${config.service_namespace}/${config.resource_id}/${config.scalable_dimension}/${config.name}"],
    compact([config.region]),
  ))

  distinguishes {
    attributes = ["service_namespace", "resource_id", "scalable_dimension"]
    reason     = "The ID is a name that is unique only within the target."
  }
}

rule "aws_appautoscaling_scheduled_action" {
  examined = true
  id       = "${config.name}-${config.service_namespace}-${config.resource_id}"

  distinguishes {
    attributes = ["scalable_dimension"]
    reason     = "The ID leaves out the dimension."
  }
}

rule "aws_appautoscaling_target" {
  examined = true
  id = join("@", concat(
    ["${config.service_namespace}/${config.resource_id}/${config.scalable_dimension}"],
    compact([config.region]),
  ))

  distinguishes {
    attributes = ["service_namespace", "scalable_dimension"]
    reason     = "The ID is the scaled resource, which has a target for each dimension."
  }
}
