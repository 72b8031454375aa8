rule "google_vmwareengine_cluster" {
  id = "${config.parent}/clusters/${config.name}"

  unverified {
    attributes = ["datastore_mount_config.ignore_colocation"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_vmwareengine_datastore" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/datastores/${config.name}"
  )
}

rule "google_vmwareengine_external_access_rule" {
  id = "${config.parent}/externalAccessRules/${config.name}"
}

rule "google_vmwareengine_external_address" {
  id = "${config.parent}/externalAddresses/${config.name}"
}

rule "google_vmwareengine_network" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/vmwareEngineNetworks/${config.name}"
  )
}

rule "google_vmwareengine_network_peering" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/networkPeerings/${config.name}"
  )
}

rule "google_vmwareengine_network_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/networkPolicies/${config.name}"
  )
}

rule "google_vmwareengine_private_cloud" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/privateClouds/${config.name}"
  )

  directive {
    attributes = ["deletion_delay_hours", "send_deletion_delay_hours_if_zero"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_vmwareengine_subnet" {
  id = "${config.parent}/subnets/${config.name}"
}
