rule "aws_pipes_pipe" {
  unverified {
    attributes = [
      "target_parameters.ecs_task_parameters.overrides.container_override.environment_file.type",
      "target_parameters.ecs_task_parameters.overrides.container_override.resource_requirement.type",
    ]
    reason = "AWS stores this setting, but the provider never reads it back."
  }
}
