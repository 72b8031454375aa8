rule "google_blockchain_node_engine_blockchain_nodes" {
  id = (
    config.project == null
    ? "${config.location}/${config.blockchain_node_id}"
    : "projects/${config.project}/locations/${config.location}/blockchainNodes/${config.blockchain_node_id}"
  )
}
