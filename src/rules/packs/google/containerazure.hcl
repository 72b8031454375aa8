rule "google_container_azure_client" {
  id = "projects/${config.project}/locations/${config.location}/azureClients/${config.name}"
}

rule "google_container_azure_cluster" {
  id = "projects/${config.project}/locations/${config.location}/azureClusters/${config.name}"
}

rule "google_container_azure_node_pool" {
  id = "projects/${config.project}/locations/${config.location}/azureClusters/${config.cluster}/azureNodePools/${config.name}"
}
