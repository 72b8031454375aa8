rule "google_gkeonprem_bare_metal_admin_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/bareMetalAdminClusters/${config.name}"
  )
}

rule "google_gkeonprem_bare_metal_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/bareMetalClusters/${config.name}"
  )
}

rule "google_gkeonprem_bare_metal_node_pool" {
  id = (
    config.project == null
    ? "${config.location}/${config.bare_metal_cluster}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/bareMetalClusters/${config.bare_metal_cluster}/bareMetalNodePools/${config.name}"
  )
}

rule "google_gkeonprem_vmware_admin_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/vmwareAdminClusters/${config.name}"
  )

  unverified {
    attributes = ["platform_config.required_platform_version"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_gkeonprem_vmware_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/vmwareClusters/${config.name}"
  )

  directive {
    attributes = ["skip_validations"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_gkeonprem_vmware_node_pool" {
  id = (
    config.project == null
    ? "${config.location}/${config.vmware_cluster}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/vmwareClusters/${config.vmware_cluster}/vmwareNodePools/${config.name}"
  )
}
