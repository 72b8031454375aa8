rule "google_network_security_address_group" {
  id = "${config.parent}/locations/${config.location}/addressGroups/${config.name}"
}

rule "google_network_security_authz_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/authzPolicies/${config.name}"
  )
}

rule "google_network_security_backend_authentication_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/backendAuthenticationConfigs/${config.name}"
  )
}

rule "google_network_security_client_tls_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/clientTlsPolicies/${config.name}"
  )
}

rule "google_network_security_dns_threat_detector" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/dnsThreatDetectors/${config.name}"
  )
}

rule "google_network_security_firewall_endpoint" {
  id = "${config.parent}/locations/${config.location}/firewallEndpoints/${config.name}"
}

rule "google_network_security_firewall_endpoint_association" {
  id = "${config.parent}/locations/${config.location}/firewallEndpointAssociations/${config.name}"
}

rule "google_network_security_gateway_security_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/gatewaySecurityPolicies/${config.name}"
  )

  unverified {
    attributes = ["tls_inspection_policy"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_network_security_gateway_security_policy_rule" {
  id = (
    config.project == null
    ? "${config.location}/${config.gateway_security_policy}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/gatewaySecurityPolicies/${config.gateway_security_policy}/rules/${config.name}"
  )
}

rule "google_network_security_intercept_deployment" {
  id = (
    config.project == null
    ? "${config.location}/${config.intercept_deployment_id}"
    : "projects/${config.project}/locations/${config.location}/interceptDeployments/${config.intercept_deployment_id}"
  )
}

rule "google_network_security_intercept_deployment_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.intercept_deployment_group_id}"
    : "projects/${config.project}/locations/${config.location}/interceptDeploymentGroups/${config.intercept_deployment_group_id}"
  )
}

rule "google_network_security_intercept_endpoint_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.intercept_endpoint_group_id}"
    : "projects/${config.project}/locations/${config.location}/interceptEndpointGroups/${config.intercept_endpoint_group_id}"
  )
}

rule "google_network_security_intercept_endpoint_group_association" {
  id = (
    config.project == null
    ? "${config.location}/${config.intercept_endpoint_group_association_id}"
    : "projects/${config.project}/locations/${config.location}/interceptEndpointGroupAssociations/${config.intercept_endpoint_group_association_id}"
  )
}

rule "google_network_security_mirroring_deployment" {
  id = (
    config.project == null
    ? "${config.location}/${config.mirroring_deployment_id}"
    : "projects/${config.project}/locations/${config.location}/mirroringDeployments/${config.mirroring_deployment_id}"
  )
}

rule "google_network_security_mirroring_deployment_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.mirroring_deployment_group_id}"
    : "projects/${config.project}/locations/${config.location}/mirroringDeploymentGroups/${config.mirroring_deployment_group_id}"
  )
}

rule "google_network_security_mirroring_endpoint" {
  id = (
    config.project == null
    ? "${config.location}/${config.mirroring_endpoint_id}"
    : "projects/${config.project}/locations/${config.location}/mirroringEndpoints/${config.mirroring_endpoint_id}"
  )
}

rule "google_network_security_mirroring_endpoint_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.mirroring_endpoint_group_id}"
    : "projects/${config.project}/locations/${config.location}/mirroringEndpointGroups/${config.mirroring_endpoint_group_id}"
  )
}

rule "google_network_security_mirroring_endpoint_group_association" {
  id = (
    config.project == null
    ? "${config.location}/${config.mirroring_endpoint_group_association_id}"
    : "projects/${config.project}/locations/${config.location}/mirroringEndpointGroupAssociations/${config.mirroring_endpoint_group_association_id}"
  )
}

rule "google_network_security_security_profile" {
  id = "${config.parent}/locations/${config.location}/securityProfiles/${config.name}"
}

rule "google_network_security_security_profile_group" {
  id = "${config.parent}/locations/${config.location}/securityProfileGroups/${config.name}"
}

rule "google_network_security_server_tls_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/serverTlsPolicies/${config.name}"
  )
}

rule "google_network_security_tls_inspection_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/tlsInspectionPolicies/${config.name}"
  )
}

rule "google_network_security_url_lists" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/urlLists/${config.name}"
  )
}
