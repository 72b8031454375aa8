rule "aws_resourcegroups_group" {
  id = config.name
}
