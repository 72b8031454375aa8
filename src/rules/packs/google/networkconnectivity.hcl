rule "google_network_connectivity_destination" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicloud_data_transfer_config}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/multicloudDataTransferConfigs/${config.multicloud_data_transfer_config}/destinations/${config.name}"
  )
}

rule "google_network_connectivity_group" {
  id = (
    config.project == null
    ? "${config.hub}/${config.name}"
    : "projects/${config.project}/locations/global/hubs/${config.hub}/groups/${config.name}"
  )
}

rule "google_network_connectivity_hub" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/hubs/${config.name}"
  )
}

rule "google_network_connectivity_multicloud_data_transfer_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/multicloudDataTransferConfigs/${config.name}"
  )
}

rule "google_network_connectivity_policy_based_route" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/policyBasedRoutes/${config.name}"
  )
}

rule "google_network_connectivity_regional_endpoint" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/regionalEndpoints/${config.name}"
  )
}

rule "google_network_connectivity_spoke" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/spokes/${config.name}"
  )
}
