rule "google_container_aws_cluster" {
  id = "projects/${config.project}/locations/${config.location}/awsClusters/${config.name}"
}

rule "google_container_aws_node_pool" {
  id = "projects/${config.project}/locations/${config.location}/awsClusters/${config.cluster}/awsNodePools/${config.name}"
}
