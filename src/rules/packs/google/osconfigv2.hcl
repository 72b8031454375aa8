rule "google_os_config_v2_policy_orchestrator" {
  id = (
    config.project == null
    ? config.policy_orchestrator_id
    : "projects/${config.project}/locations/global/policyOrchestrators/${config.policy_orchestrator_id}"
  )
}

rule "google_os_config_v2_policy_orchestrator_for_folder" {
  id = "folders/${config.folder_id}/locations/global/policyOrchestrators/${config.policy_orchestrator_id}"
}

rule "google_os_config_v2_policy_orchestrator_for_organization" {
  id = "organizations/${config.organization_id}/locations/global/policyOrchestrators/${config.policy_orchestrator_id}"
}
