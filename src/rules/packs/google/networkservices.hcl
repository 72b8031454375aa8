rule "google_network_services_authz_extension" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/authzExtensions/${config.name}"
  )
}

rule "google_network_services_edge_cache_keyset" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/edgeCacheKeysets/${config.name}"
  )
}

rule "google_network_services_edge_cache_origin" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/edgeCacheOrigins/${config.name}"
  )
}

rule "google_network_services_edge_cache_service" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/edgeCacheServices/${config.name}"
  )
}

rule "google_network_services_endpoint_policy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/endpointPolicies/${config.name}"
  )
}

rule "google_network_services_gateway" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/gateways/${config.name}"
  )

  directive {
    attributes = ["delete_swg_autogen_router_on_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_network_services_grpc_route" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/grpcRoutes/${config.name}"
  )
}

rule "google_network_services_http_route" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/httpRoutes/${config.name}"
  )
}

rule "google_network_services_lb_edge_extension" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/lbEdgeExtensions/${config.name}"
  )
}

rule "google_network_services_lb_route_extension" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/lbRouteExtensions/${config.name}"
  )
}

rule "google_network_services_lb_traffic_extension" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/lbTrafficExtensions/${config.name}"
  )
}

rule "google_network_services_mesh" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/meshes/${config.name}"
  )
}

rule "google_network_services_multicast_consumer_association" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_consumer_association_id}"
    : "projects/${config.project}/locations/${config.location}/multicastConsumerAssociations/${config.multicast_consumer_association_id}"
  )
}

rule "google_network_services_multicast_domain" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_domain_id}"
    : "projects/${config.project}/locations/${config.location}/multicastDomains/${config.multicast_domain_id}"
  )
}

rule "google_network_services_multicast_domain_activation" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_domain_activation_id}"
    : "projects/${config.project}/locations/${config.location}/multicastDomainActivations/${config.multicast_domain_activation_id}"
  )
}

rule "google_network_services_multicast_domain_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_domain_group_id}"
    : "projects/${config.project}/locations/${config.location}/multicastDomainGroups/${config.multicast_domain_group_id}"
  )
}

rule "google_network_services_multicast_group_consumer_activation" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_group_consumer_activation_id}"
    : "projects/${config.project}/locations/${config.location}/multicastGroupConsumerActivations/${config.multicast_group_consumer_activation_id}"
  )
}

rule "google_network_services_multicast_group_producer_activation" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_group_producer_activation_id}"
    : "projects/${config.project}/locations/${config.location}/multicastGroupProducerActivations/${config.multicast_group_producer_activation_id}"
  )
}

rule "google_network_services_multicast_group_range" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_group_range_id}"
    : "projects/${config.project}/locations/${config.location}/multicastGroupRanges/${config.multicast_group_range_id}"
  )
}

rule "google_network_services_multicast_group_range_activation" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_group_range_activation_id}"
    : "projects/${config.project}/locations/${config.location}/multicastGroupRangeActivations/${config.multicast_group_range_activation_id}"
  )
}

rule "google_network_services_multicast_producer_association" {
  id = (
    config.project == null
    ? "${config.location}/${config.multicast_producer_association_id}"
    : "projects/${config.project}/locations/${config.location}/multicastProducerAssociations/${config.multicast_producer_association_id}"
  )
}

rule "google_network_services_service_binding" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/serviceBindings/${config.name}"
  )
}

rule "google_network_services_tcp_route" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/locations/global/tcpRoutes/${config.name}"
  )
}

rule "google_network_services_tls_route" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/tlsRoutes/${config.name}"
  )
}

rule "google_network_services_wasm_plugin" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/wasmPlugins/${config.name}"
  )
}
