# The keys under kubernetes.io that people set to change what an object does. Those that the API server and
# kubectl set themselves are left out of generated blocks.

rule "kubernetes_namespace*" {
  write {
    attributes = ["metadata.labels"]
    witness "kubernetes_resource" {
      api_version = "v1"
      kind        = "Namespace"
      metadata {
        name = object.metadata[0].name
      }
    }
    equals = { for key, text in witness.object.metadata.labels : key => text if key != "kubernetes.io/metadata.name" }
    reason = "The provider reports labels under kubernetes.io only if the block names them."
  }
}

rule "kubernetes_ingress_v1" {
  write {
    attributes = ["metadata.annotations"]
    witness "kubernetes_resource" {
      api_version = "networking.k8s.io/v1"
      kind        = "Ingress"
      metadata {
        name      = object.metadata[0].name
        namespace = object.metadata[0].namespace
      }
    }
    equals = { for key, text in witness.object.metadata.annotations : key => text if !startswith(key, "kubectl.kubernetes.io/") }
    reason = "The provider reports annotations under kubernetes.io only if the block names them."
  }
}

rule "kubernetes_storage_class*" {
  write {
    attributes = ["metadata.annotations"]
    witness "kubernetes_resource" {
      api_version = "storage.k8s.io/v1"
      kind        = "StorageClass"
      metadata {
        name = object.metadata[0].name
      }
    }
    equals = { for key, text in witness.object.metadata.annotations : key => text if !startswith(key, "kubectl.kubernetes.io/") }
    reason = "The provider reports annotations under kubernetes.io only if the block names them."
  }
}
