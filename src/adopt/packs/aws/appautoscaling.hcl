rule "aws_appautoscaling_policy" {
  id = "${config.service_namespace}/${config.resource_id}/${config.scalable_dimension}/${config.name}"
}

rule "aws_appautoscaling_target" {
  id = "${config.service_namespace}/${config.resource_id}/${config.scalable_dimension}"
}
