rule "aws_scheduler_schedule" {
  id = "${coalesce(config.group_name, "default")}/${config.name}"
}

rule "aws_scheduler_schedule_group" {
  id = config.name
}
