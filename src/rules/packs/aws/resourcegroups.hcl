rule "aws_resourcegroups_group" {
  id = join("@", concat([config.name], compact([config.region])))
}
