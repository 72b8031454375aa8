rule "google_workstations_workstation" {
  id = (
    config.project == null
    ? "${config.location}/${config.workstation_cluster_id}/${config.workstation_config_id}/${config.workstation_id}"
    : "projects/${config.project}/locations/${config.location}/workstationClusters/${config.workstation_cluster_id}/workstationConfigs/${config.workstation_config_id}/workstations/${config.workstation_id}"
  )
}

rule "google_workstations_workstation_cluster" {
  id = (
    config.project == null
    ? "${config.location}/${config.workstation_cluster_id}"
    : "projects/${config.project}/locations/${config.location}/workstationClusters/${config.workstation_cluster_id}"
  )
}

rule "google_workstations_workstation_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.workstation_cluster_id}/${config.workstation_config_id}"
    : "projects/${config.project}/locations/${config.location}/workstationClusters/${config.workstation_cluster_id}/workstationConfigs/${config.workstation_config_id}"
  )

  unverified {
    attributes = ["enable_audit_agent"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}
