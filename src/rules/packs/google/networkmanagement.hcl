rule "google_network_management_organization_vpc_flow_logs_config" {
  id = "organizations/${config.organization}/locations/${config.location}/vpcFlowLogsConfigs/${config.vpc_flow_logs_config_id}"
}

rule "google_network_management_vpc_flow_logs_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.vpc_flow_logs_config_id}"
    : "projects/${config.project}/locations/${config.location}/vpcFlowLogsConfigs/${config.vpc_flow_logs_config_id}"
  )
}
