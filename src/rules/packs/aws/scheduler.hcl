rule "aws_scheduler_schedule" {
  id = join("@", concat(["${coalesce(config.group_name, "default")}/${config.name}"], compact([config.region])))
}

rule "aws_scheduler_schedule_group" {
  id = join("@", concat([config.name], compact([config.region])))
}
