rule "aws_appautoscaling_policy" {
  id = join("@", concat(
    ["${config.service_namespace}/${config.resource_id}/${config.scalable_dimension}/${config.name}"],
    compact([config.region]),
  ))
}

rule "aws_appautoscaling_target" {
  id = join("@", concat(
    ["${config.service_namespace}/${config.resource_id}/${config.scalable_dimension}"],
    compact([config.region]),
  ))
}
