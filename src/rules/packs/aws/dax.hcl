rule "aws_dax_cluster" {
  id = join("@", concat([config.cluster_name], compact([config.region])))

  read {
    attributes = ["availability_zones"]
    confirm    = toset(value) == toset(object.nodes[*].availability_zone) ? true : null
    reason     = "Each node reports its zone."
  }
}
