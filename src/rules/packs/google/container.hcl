rule "google_container_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.name}"
  )

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["remove_default_node_pool"]
    confirm    = value != true || !contains(object.node_pool[*].name, "default-pool") ? true : null
    reason     = "The cluster has no node pool named default-pool, or none is to be removed."
  }

  unverified {
    attributes = ["remove_default_node_pool"]
    reason     = "The cluster has a node pool named default-pool, and an apply deletes it. Assume this if that pool is to stay."
  }

  unchecked {
    attributes = [
      "remove_default_node_pool",
      "min_master_version",
      "node_pool.name_prefix",
      "node_pool.network_config.create_pod_range",
    ]
    when   = false
    reason = "It is a request to the provider, and no setting of the live cluster."
  }

  equivalent {
    attributes = ["initial_node_count"]
    when = live == 0 && (
      config.remove_default_node_pool == true && !contains(object.node_pool[*].name, "default-pool")
      || anytrue([for pool in object.node_pool : pool.name == "default-pool" && pool.initial_node_count == value])
    )
    overwritten = true
    reason      = "It sizes only the default node pool, which is gone or was created with this size."
  }

  read {
    attributes = ["min_master_version"]
    when       = can(regex("^[0-9]", value))
    confirm = (
      sort([
        join(".", [for part in regexall("[0-9]+", value) : format("%08d", tonumber(part))]),
        join(".", [for part in regexall("[0-9]+", object.master_version) : format("%08d", tonumber(part))]),
      ])[0] == join(".", [for part in regexall("[0-9]+", value) : format("%08d", tonumber(part))])
    )
    reason = "The control plane runs this version or a later one."
  }

  assumed {
    attributes = ["min_master_version"]
    when       = contains(["latest", "-"], value)
    reason     = "It stands for the newest or default version at the time of creation, which nothing reports."
  }

  equivalent {
    attributes  = ["node_version", "node_pool.version"]
    when        = startswith(live, "${value}.") || startswith(live, "${value}-")
    overwritten = true
    reason      = "The nodes run a release of this version."
  }

  read {
    attributes = ["node_pool.name_prefix"]
    confirm = alltrue([
      for index, pool in config.node_pool :
      startswith(object.node_pool[index].name, pool.name_prefix) if pool.name_prefix != null
    ])
    reason = "The name of each node pool starts with its prefix."
  }

  assumed {
    attributes = ["node_pool.network_config.create_pod_range"]
    guessed    = true
    reason     = "Took effect once, at creation, and nothing reports who created the range."
  }

  unchecked {
    attributes = ["node_pool.node_config.taint"]
    when = length(config.node_pool) > 0 && anytrue([
      for taint in flatten(object.node_pool[*].node_config[*].effective_taints) :
      !can(regex("(^|\\.)(gke\\.io|google\\.com|kubernetes\\.io|nvidia\\.com)/", taint.key))
      if !contains(flatten(config.node_pool[*].node_config[*].taint[*].key), taint.key)
    ])
    even_if_set = true
    reason      = "The nodes have a taint that the configuration lacks. Nothing shows who set it, and the provider does not report it."
  }
}

rule "google_container_cluster | google_container_node_pool" {
  read {
    attributes = ["node_config.taint", "node_pool.node_config.taint"]
    when       = length(live) == 0
    decoy      = [for taint in value : merge(taint, { value = "${taint.value}-decoy" })]
    reason     = "The provider reports the taints whose keys state names."
  }

  unchecked {
    attributes = ["node_config.taint"]
    when = length(config.node_config) > 0 && anytrue([
      for taint in object.node_config[0].effective_taints :
      !can(regex("(^|\\.)(gke\\.io|google\\.com|kubernetes\\.io|nvidia\\.com)/", taint.key))
      if !contains(config.node_config[0].taint[*].key, taint.key)
    ])
    even_if_set = true
    reason      = "The nodes have a taint that the configuration lacks. Nothing shows who set it, and the provider does not report it."
  }

  equivalent {
    attributes  = ["node_config.metadata", "node_pool.node_config.metadata"]
    when        = jsonencode(merge({ disable-legacy-endpoints = "true" }, value)) == jsonencode(live)
    overwritten = true
    reason      = "GKE adds the key disable-legacy-endpoints, and the other keys are the same."
  }

  directive {
    attributes = ["node_config.host_maintenance_policy", "node_pool.node_config.host_maintenance_policy"]
    reason     = "This edition of the provider neither sends nor reads it."
  }
}

rule "google_container_node_pool" {
  id = (
    startswith(config.cluster, "projects/") ? "${config.cluster}/nodePools/${config.name}"
    : config.project == null ? "${config.location}/${config.cluster}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.cluster}/nodePools/${config.name}"
  )

  read {
    attributes = ["name_prefix"]
    confirm    = startswith(object.name, value)
    reason     = "The name starts with this prefix."
  }

  equivalent {
    attributes = ["cluster"]
    when       = value == "projects/${object.project}/locations/${object.location}/clusters/${live}"
    reason     = "One is the name of the cluster, and the other its ID."
  }

  equivalent {
    attributes  = ["version"]
    when        = startswith(live, "${value}.") || startswith(live, "${value}-")
    overwritten = true
    reason      = "The nodes run a release of this version."
  }

  assumed {
    attributes = ["network_config.create_pod_range"]
    when       = object.network_config[0].pod_range != ""
    guessed    = true
    reason     = "Took effect once, at creation, and nothing reports who created the range."
  }

  unchecked {
    attributes = ["network_config.create_pod_range"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}
