rule "google_storage_transfer_agent_pool" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/agentPools/${config.name}"
  )
}
