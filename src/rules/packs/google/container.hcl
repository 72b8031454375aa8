rule "google_container_cluster" {
  id = "projects/${config.project}/locations/${config.location}/clusters/${config.name}"

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["remove_default_node_pool"]
    guessed    = true
    reason     = "Took effect once, at creation, and nothing reports whether the default node pool was removed."
  }

  read {
    attributes = ["min_master_version"]
    confirm    = object.master_version == value || startswith(object.master_version, "${value}.") || startswith(object.master_version, "${value}-") ? true : null
    reason     = "The control plane runs a release of this version."
  }

  read {
    attributes = ["resource_labels"]
    when       = can(object.effective_labels) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.effective_labels[key], null) == text])
    reason     = "The provider reports only the labels that state names, and effective_labels lists all the live ones."
  }
}

rule "google_container_node_pool" {
  id = "projects/${config.project}/locations/${config.location}/clusters/${config.cluster}/nodePools/${config.name}"
}
