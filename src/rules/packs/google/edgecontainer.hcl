rule "google_edgecontainer_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.name}"
  )
}

rule "google_edgecontainer_node_pool" {
  id = (
    config.project == null
    ? "${config.location}/${config.cluster}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/clusters/${config.cluster}/nodePools/${config.name}"
  )
}

rule "google_edgecontainer_vpn_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/vpnConnections/${config.name}"
  )
}
