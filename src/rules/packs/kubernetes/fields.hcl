# hashicorp/kubernetes: types that manage some fields of an object that belongs to someone else.

rule "kubernetes_labels | kubernetes_annotations | kubernetes_env" {
  id = join(",", compact([
    "apiVersion=${config.api_version}",
    "kind=${config.kind}",
    "name=${config.metadata[0].name}",
    try("namespace=${config.metadata[0].namespace}", ""),
  ]))
}

# Read finds the variables by `kind` and `container`, which the importer does not set.
rule "kubernetes_env" {
  from_block = true
}

rule "kubernetes_config_map_v1_data | kubernetes_secret_v1_data" {
  id = "${coalesce(config.metadata[0].namespace, "default")}/${config.metadata[0].name}"
}

rule "kubernetes_labels | kubernetes_annotations | kubernetes_env | kubernetes_*_v1_data | kubernetes_node_taint" {
  examined = true

  directive {
    attributes = ["force"]
    reason     = "Steers whether the provider takes fields over from another manager."
  }
  distinguishes {
    attributes = ["api_version", "kind", "metadata.name", "metadata.namespace", "container", "init_container", "field_manager"]
    reason     = "It says which fields of which object are meant."
  }
}
