rule "azurerm_arc_kubernetes_cluster" {
  volatile {
    attributes = ["total_core_count", "total_node_count"]
    reason     = "It follows the size of the cluster."
  }
}

rule "azurerm_arc_kubernetes_cluster_extension" {
  volatile {
    attributes = ["current_version"]
    reason     = "Automatic upgrades change it."
  }
}

rule "azurerm_arc_kubernetes_provisioned_cluster" {
  volatile {
    attributes = ["total_core_count", "total_node_count"]
    reason     = "It follows the size of the cluster."
  }
}
