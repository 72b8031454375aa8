rule "aws_dax_cluster" {
  id = config.cluster_name

  read {
    attributes = ["availability_zones"]
    confirm    = toset(value) == toset(object.nodes[*].availability_zone) ? true : null
    reason     = "Each node reports its zone."
  }
}
