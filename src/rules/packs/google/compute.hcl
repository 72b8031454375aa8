rule "google_compute_address" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/addresses/${config.name}"
  )
}

rule "google_compute_attached_disk" {
  id = "projects/${config.project}/zones/${config.zone}/instances/${config.instance}/${config.disk}"

  assumed {
    attributes = ["interface"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_compute_autoscaler" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/autoscalers/${config.name}"
  )
}

rule "google_compute_backend_bucket" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/backendBuckets/${config.name}"
  )
}

rule "google_compute_backend_bucket_signed_url_key" {
  id = "projects/${config.project}/global/backendBuckets/${basename(config.backend_bucket)}"
}

rule "google_compute_backend_bucket_signed_url_key | google_compute_backend_service_signed_url_key" {
  assumed {
    attributes = ["key_value"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  distinguishes {
    attributes = ["name"]
    reason     = "The ID names only the backend."
  }
}

rule "google_compute_backend_service" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/backendServices/${config.name}"
  )

  assumed {
    attributes = ["security_settings.aws_v4_authentication.access_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_compute_backend_service | google_compute_region_backend_service" {
  read {
    attributes = ["iap.oauth2_client_secret"]
    confirm    = sha256(value) == object.iap[0].oauth2_client_secret_sha256 ? true : null
    reason     = "It matches the hash that Compute Engine reports."
  }

  unverified {
    attributes = ["iap.oauth2_client_secret"]
    reason     = "Compute Engine reports the hash of another secret, or none."
  }

  unchecked {
    attributes = ["iap.oauth2_client_secret"]
    when       = trimspace(object.iap[0].oauth2_client_id) != ""
    reason     = "The OAuth client has a secret, which the provider never reads."
  }
}

rule "google_compute_backend_service_signed_url_key" {
  id = "projects/${config.project}/global/backendServices/${basename(config.backend_service)}"
}

rule "google_compute_cross_site_network" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/crossSiteNetworks/${config.name}"
  )
}

rule "google_compute_disk" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/disks/${config.name}"
  )

  directive {
    attributes = ["create_snapshot_before_destroy", "create_snapshot_before_destroy_prefix"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["source_storage_object", "architecture"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  read {
    attributes = ["disk_encryption_key.raw_key", "disk_encryption_key.rsa_encrypted_key"]
    confirm    = try(length(object.disk_encryption_key[0].sha256), 0) > 0 ? null : false
    reason     = "A disk under a key that the customer supplies reports the hash of that key."
  }

  assumed {
    attributes = ["disk_encryption_key.raw_key", "disk_encryption_key.rsa_encrypted_key"]
    when       = try(length(object.disk_encryption_key[0].sha256), 0) > 0
    reason     = "The disk is under a key that the customer supplies, which the provider never reads back."
  }

  assumed {
    attributes = ["source_snapshot_encryption_key.raw_key", "source_image_encryption_key.raw_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unchecked {
    attributes = ["source_image_encryption_key", "source_snapshot_encryption_key", "source_storage_object"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_compute_disk_resource_policy_attachment" {
  id = (
    config.project == null
    ? "${config.zone}/${config.disk}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/disks/${config.disk}/${config.name}"
  )
}

rule "google_compute_external_vpn_gateway" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/externalVpnGateways/${config.name}"
  )
}

rule "google_compute_firewall" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/firewalls/${config.name}"
  )

  read {
    attributes = ["enable_logging"]
    confirm    = value == (length(object.log_config) > 0)
    reason     = "The rule reports whether it logs in log_config."
  }
}

rule "google_compute_firewall_policy_association" {
  id = "locations/global/firewallPolicies/${config.firewall_policy}/associations/${config.name}"
}

rule "google_compute_firewall_policy_rule" {
  id = "locations/global/firewallPolicies/${config.firewall_policy}/rules/${config.priority}"
}

rule "google_compute_forwarding_rule" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/forwardingRules/${config.name}"
  )

  directive {
    attributes = ["recreate_closed_psc"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }
}

rule "google_compute_forwarding_rule | google_compute_global_forwarding_rule" {
  unverified {
    attributes = ["no_automate_dns_zone"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }

  unchecked {
    attributes = ["no_automate_dns_zone"]
    when       = !can(regex("^(EXTERNAL|INTERNAL)", object.load_balancing_scheme))
    reason     = "The provider never reads whether a DNS zone was made for this Private Service Connect endpoint."
  }
}

rule "google_compute_global_address" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/addresses/${config.name}"
  )
}

rule "google_compute_global_forwarding_rule" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/forwardingRules/${config.name}"
  )
}

rule "google_compute_global_network_endpoint_group" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/networkEndpointGroups/${config.name}"
  )
}

rule "google_compute_ha_vpn_gateway" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/vpnGateways/${config.name}"
  )
}

rule "google_compute_health_check" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/healthChecks/${config.name}"
  )
}

rule "google_compute_http_health_check" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/httpHealthChecks/${config.name}"
  )
}

rule "google_compute_https_health_check" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/httpsHealthChecks/${config.name}"
  )
}

rule "google_compute_image" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/images/${config.name}"
  )

  assumed {
    attributes = [
      "image_encryption_key.raw_key",
      "image_encryption_key.rsa_encrypted_key",
      "source_disk_encryption_key",
      "source_image_encryption_key",
      "source_snapshot_encryption_key",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["raw_disk"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  unchecked {
    attributes = ["source_*_encryption_key", "raw_disk"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_compute_instance_group" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/instanceGroups/${config.name}"
  )
}

rule "google_compute_instance_group_manager" {
  id = "projects/${config.project}/zones/${config.zone}/instanceGroupManagers/${config.name}"

  directive {
    attributes = ["wait_for_instances", "wait_for_instances_status"]
    reason     = "Only sets whether the provider waits for the result; Google Cloud does not store it."
  }
}

rule "google_compute_instance_group_manager | google_compute_region_instance_group_manager" {
  equivalent {
    attributes = ["stateful_internal_ip", "stateful_external_ip"]
    when       = toset(value) == toset(live)
    reason     = "They are the same interfaces in another order."
  }
}

rule "google_compute_instance_group_named_port" {
  id = (
    config.project == null
    ? "${config.zone}/${config.group}/${config.port}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/instanceGroups/${config.group}/${config.port}/${config.name}"
  )
}

rule "google_compute_instance_settings" {
  id = (
    config.project == null
    ? config.zone
    : "projects/${config.project}/zones/${config.zone}/instanceSettings"
  )
}

rule "google_compute_instant_snapshot" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/instantSnapshots/${config.name}"
  )
}

rule "google_compute_interconnect" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/interconnects/${config.name}"
  )
}

rule "google_compute_interconnect_attachment" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/interconnectAttachments/${config.name}"
  )

  assumed {
    attributes = ["candidate_subnets", "subnet_length"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_compute_interconnect_attachment_group" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/interconnectAttachmentGroups/${config.name}"
  )
}

rule "google_compute_interconnect_group" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/interconnectGroups/${config.name}"
  )
}

rule "google_compute_managed_ssl_certificate" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/sslCertificates/${config.name}"
  )
}

rule "google_compute_network" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/networks/${config.name}"
  )

  assumed {
    attributes = ["delete_default_routes_on_create"]
    guessed    = true
    reason     = "Took effect once, at creation, and nothing reports whether the default routes were deleted."
  }

  unverified {
    attributes = ["delete_bgp_always_compare_med"]
    reason     = "Makes the provider clear a live setting, so it may stand for a real change."
  }

  unchecked {
    attributes = ["delete_default_routes_on_create", "delete_bgp_always_compare_med"]
    when       = false
    reason     = "It is a request to the provider, and no setting of the live network."
  }
}

rule "google_compute_network_attachment" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/networkAttachments/${config.name}"
  )
}

rule "google_compute_network_endpoint_group" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/networkEndpointGroups/${config.name}"
  )
}

rule "google_compute_network_endpoints" {
  id = (
    config.project == null
    ? "${config.zone}/${config.network_endpoint_group}"
    : "projects/${config.project}/zones/${config.zone}/networkEndpointGroups/${config.network_endpoint_group}"
  )
}

rule "google_compute_network_firewall_policy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/firewallPolicies/${config.name}"
  )
}

rule "google_compute_network_firewall_policy_association" {
  id = (
    config.project == null
    ? "${config.firewall_policy}/${config.name}"
    : "projects/${config.project}/global/firewallPolicies/${config.firewall_policy}/associations/${config.name}"
  )
}

rule "google_compute_network_firewall_policy_rule" {
  id = (
    config.project == null
    ? "${config.firewall_policy}/${config.priority}"
    : "projects/${config.project}/global/firewallPolicies/${config.firewall_policy}/rules/${config.priority}"
  )

  equivalent {
    attributes = ["match.src_address_groups", "match.dest_address_groups"]
    when       = toset(value) == toset(live)
    reason     = "They are the same groups in another order."
  }
}

rule "google_compute_network_firewall_policy_with_rules" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/firewallPolicies/${config.name}"
  )
}

rule "google_compute_network_peering" {
  id = "${join("/", regex("projects/([^/]+)/global/networks/([^/]+)$", config.network))}/${config.name}"
}

rule "google_compute_network_peering_routes_config" {
  id = (
    config.project == null
    ? "${config.network}/${config.peering}"
    : "projects/${config.project}/global/networks/${config.network}/networkPeerings/${config.peering}"
  )
}

rule "google_compute_node_group" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/nodeGroups/${config.name}"
  )

  assumed {
    attributes = ["initial_size"]
    reason     = "Took effect once, at creation; the group reports only its present size."
  }

  unchecked {
    attributes = ["initial_size"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_compute_node_template" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/nodeTemplates/${config.name}"
  )
}

rule "google_compute_organization_security_policy" {
  assumed {
    attributes = ["display_name"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_compute_organization_security_policy_association" {
  id = "${config.policy_id}/association/${config.name}"
}

rule "google_compute_organization_security_policy_rule" {
  id = "${config.policy_id}/priority/${config.priority}"
}

rule "google_compute_packet_mirroring" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/packetMirrorings/${config.name}"
  )
}

rule "google_compute_per_instance_config" {
  id = (
    config.project == null
    ? "${config.zone}/${config.instance_group_manager}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/instanceGroupManagers/${config.instance_group_manager}/${config.name}"
  )

  directive {
    attributes = ["remove_instance_on_destroy", "remove_instance_state_on_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["minimal_action", "most_disruptive_allowed_action"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }
}

rule "google_compute_preview_feature" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/previewFeatures/${config.name}"
  )

  unverified {
    attributes = ["rollout_operation"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_compute_project_cloud_armor_tier" {
  id = "projects/${config.project}"
}

rule "google_compute_project_metadata_item" {
  id = (
    config.project == null
    ? config.key
    : "projects/${config.project}/meta-data/${config.key}"
  )
}

rule "google_compute_public_advertised_prefix" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/publicAdvertisedPrefixes/${config.name}"
  )
}

rule "google_compute_public_delegated_prefix" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/publicDelegatedPrefixes/${config.name}"
  )
}

rule "google_compute_region_autoscaler" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/autoscalers/${config.name}"
  )
}

rule "google_compute_region_backend_service" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/backendServices/${config.name}"
  )
}

rule "google_compute_region_commitment" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/commitments/${config.name}"
  )
}

rule "google_compute_region_composite_health_check" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/compositeHealthChecks/${config.name}"
  )
}

rule "google_compute_region_disk" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/disks/${config.name}"
  )

  directive {
    attributes = ["create_snapshot_before_destroy", "create_snapshot_before_destroy_prefix"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  assumed {
    attributes = ["source_image_encryption_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  read {
    attributes = ["disk_encryption_key.raw_key", "disk_encryption_key.rsa_encrypted_key"]
    confirm    = try(length(object.disk_encryption_key[0].sha256), 0) > 0 ? null : false
    reason     = "A disk under a key that the customer supplies reports the hash of that key."
  }

  assumed {
    attributes = ["disk_encryption_key.raw_key", "disk_encryption_key.rsa_encrypted_key"]
    when       = try(length(object.disk_encryption_key[0].sha256), 0) > 0
    reason     = "The disk is under a key that the customer supplies, which the provider never reads back."
  }

  assumed {
    attributes = ["source_snapshot_encryption_key.raw_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  unchecked {
    attributes = ["source_image_encryption_key", "source_snapshot_encryption_key"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_compute_region_disk_resource_policy_attachment" {
  id = (
    config.project == null
    ? "${config.region}/${config.disk}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/disks/${config.disk}/${config.name}"
  )
}

rule "google_compute_region_health_aggregation_policy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/healthAggregationPolicies/${config.name}"
  )
}

rule "google_compute_region_health_check" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/healthChecks/${config.name}"
  )
}

rule "google_compute_region_health_source" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/healthSources/${config.name}"
  )
}

rule "google_compute_region_instance_group_manager" {
  id = "projects/${config.project}/regions/${config.region}/instanceGroupManagers/${config.name}"

  directive {
    attributes = ["wait_for_instances", "wait_for_instances_status"]
    reason     = "Only sets whether the provider waits for the result; Google Cloud does not store it."
  }
}

rule "google_compute_region_instant_snapshot" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/instantSnapshots/${config.name}"
  )
}

rule "google_compute_region_network_endpoint_group" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/networkEndpointGroups/${config.name}"
  )

  assumed {
    attributes = ["psc_data.producer_port"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_compute_region_network_firewall_policy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/firewallPolicies/${config.name}"
  )
}

rule "google_compute_region_network_firewall_policy_association" {
  id = (
    config.project == null
    ? "${config.region}/${config.firewall_policy}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/firewallPolicies/${config.firewall_policy}/associations/${config.name}"
  )
}

rule "google_compute_region_network_firewall_policy_rule" {
  id = (
    config.project == null
    ? "${config.region}/${config.firewall_policy}/${config.priority}"
    : "projects/${config.project}/regions/${config.region}/firewallPolicies/${config.firewall_policy}/${config.priority}"
  )
}

rule "google_compute_region_network_firewall_policy_with_rules" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/firewallPolicies/${config.name}"
  )
}

rule "google_compute_region_per_instance_config" {
  id = (
    config.project == null
    ? "${config.region}/${config.region_instance_group_manager}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/instanceGroupManagers/${config.region_instance_group_manager}/${config.name}"
  )

  directive {
    attributes = ["remove_instance_on_destroy", "remove_instance_state_on_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["minimal_action", "most_disruptive_allowed_action"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }
}

rule "google_compute_region_security_policy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/securityPolicies/${config.name}"
  )
}

rule "google_compute_region_security_policy_rule" {
  id = (
    config.project == null
    ? "${config.region}/${config.security_policy}/${config.priority}"
    : "projects/${config.project}/regions/${config.region}/securityPolicies/${config.security_policy}/priority/${config.priority}"
  )
}

rule "google_compute_region_ssl_certificate" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/sslCertificates/${config.name}"
  )

  assumed {
    attributes = ["private_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  read {
    attributes = ["name_prefix"]
    confirm    = startswith(object.name, value)
    reason     = "The name starts with this prefix."
  }
}

rule "google_compute_region_ssl_policy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/sslPolicies/${config.name}"
  )
}

rule "google_compute_region_target_http_proxy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/targetHttpProxies/${config.name}"
  )
}

rule "google_compute_region_target_https_proxy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/targetHttpsProxies/${config.name}"
  )
}

rule "google_compute_region_target_tcp_proxy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/targetTcpProxies/${config.name}"
  )
}

rule "google_compute_region_url_map" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/urlMaps/${config.name}"
  )
}

rule "google_compute_reservation" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/reservations/${config.name}"
  )

  unverified {
    attributes = ["share_settings"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  unverified {
    attributes = ["delete_after_duration"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_compute_resize_request" {
  id = (
    config.project == null
    ? "${config.zone}/${config.instance_group_manager}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/instanceGroupManagers/${config.instance_group_manager}/resizeRequests/${config.name}"
  )
}

rule "google_compute_resource_policy" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/resourcePolicies/${config.name}"
  )
}

rule "google_compute_resource_policy_attachment" {
  id = (
    config.project == null
    ? "${config.zone}/${config.instance}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/instances/${config.instance}/${config.name}"
  )
}

rule "google_compute_route" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/routes/${config.name}"
  )
}

rule "google_compute_router" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/routers/${config.name}"
  )

  assumed {
    attributes = ["md5_authentication_keys"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_compute_router_nat" {
  id = (
    config.project == null
    ? "${config.region}/${config.router}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/routers/${config.router}/${config.name}"
  )

  assumed {
    attributes = ["initial_nat_ips"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  unverified {
    attributes = ["auto_network_tier"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  unchecked {
    attributes = ["initial_nat_ips"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_compute_router_nat_address" {
  id = (
    config.project == null
    ? "${config.region}/${config.router}/${config.router_nat}"
    : "projects/${config.project}/regions/${config.region}/routers/${config.router}/${config.router_nat}"
  )
}

rule "google_compute_router_peer" {
  id = (
    config.project == null
    ? "${config.region}/${config.router}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/routers/${config.router}/${config.name}"
  )

  assumed {
    attributes = ["md5_authentication_key.key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  directive {
    attributes = ["zero_advertised_route_priority"]
    when       = value != true || object.advertised_route_priority == 0
    reason     = "Only tells the provider to send a zero, and the priority is itself compared."
  }

  directive {
    attributes = ["zero_custom_learned_route_priority"]
    when       = value != true || object.custom_learned_route_priority == 0
    reason     = "Only tells the provider to send a zero, and the priority is itself compared."
  }

  unchecked {
    attributes = ["zero_*_route_priority"]
    when       = false
    reason     = "It is a request to the provider, and the priority is itself compared."
  }
}

rule "google_compute_router_route_policy" {
  id = (
    config.project == null
    ? "${config.region}/${config.router}/${config.name}"
    : "${config.project}/${config.region}/${config.router}/routePolicies/${config.name}"
  )
}

rule "google_compute_security_policy" {
  id = "projects/${config.project}/global/securityPolicies/${config.name}"
}

rule "google_compute_security_policy_rule" {
  id = (
    config.project == null
    ? "${config.security_policy}/${config.priority}"
    : "projects/${config.project}/global/securityPolicies/${config.security_policy}/priority/${config.priority}"
  )
}

rule "google_compute_service_attachment" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/serviceAttachments/${config.name}"
  )

  directive {
    attributes = ["send_propagated_connection_limit_if_zero"]
    reason     = "Only tells the provider to send an empty or zero value; the value itself is compared."
  }

  directive {
    attributes = ["show_nat_ips"]
    reason     = "The provider neither sends nor reads it."
  }
}

rule "google_compute_snapshot" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/snapshots/${config.name}"
  )

  assumed {
    attributes = [
      "snapshot_encryption_key.raw_key",
      "snapshot_encryption_key.rsa_encrypted_key",
      "source_disk_encryption_key",
    ]
    reason = "The API accepts this secret, but the provider never reads it back."
  }

  assumed {
    attributes = ["source_instant_snapshot"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  read {
    attributes = ["zone"]
    confirm    = strcontains(object.source_disk, "/zones/${basename(value)}/")
    reason     = "The source disk is in this zone."
  }

  unchecked {
    attributes = ["source_disk_encryption_key", "source_instant_snapshot"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_compute_snapshot_settings" {
  id = "projects/${config.project}/global/snapshotSettings/"
}

rule "google_compute_ssl_certificate" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/sslCertificates/${config.name}"
  )

  assumed {
    attributes = ["private_key"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }

  read {
    attributes = ["name_prefix"]
    confirm    = startswith(object.name, value)
    reason     = "The name starts with this prefix."
  }
}

rule "google_compute_ssl_policy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/sslPolicies/${config.name}"
  )
}

rule "google_compute_storage_pool" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/storagePools/${config.name}"
  )

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }
}

rule "google_compute_subnetwork" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/subnetworks/${config.name}"
  )

  directive {
    attributes = ["send_secondary_ip_range_if_empty"]
    reason     = "Only tells the provider to send an empty or zero value; the value itself is compared."
  }
}

rule "google_compute_target_grpc_proxy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/targetGrpcProxies/${config.name}"
  )
}

rule "google_compute_target_http_proxy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/targetHttpProxies/${config.name}"
  )
}

rule "google_compute_target_https_proxy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/targetHttpsProxies/${config.name}"
  )
}

rule "google_compute_target_instance" {
  id = (
    config.project == null
    ? "${config.zone}/${config.name}"
    : "projects/${config.project}/zones/${config.zone}/targetInstances/${config.name}"
  )
}

rule "google_compute_target_pool" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/targetPools/${config.name}"
  )
}

rule "google_compute_target_ssl_proxy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/targetSslProxies/${config.name}"
  )
}

rule "google_compute_target_tcp_proxy" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/targetTcpProxies/${config.name}"
  )
}

rule "google_compute_url_map" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/global/urlMaps/${config.name}"
  )

  unverified {
    attributes = [
      "default_route_action.cache_policy.*_ttl.nanos",
      "default_route_action.cache_policy.serve_while_stale.nanos",
      "default_route_action.cache_policy.negative_caching_policy.ttl.nanos",
      "path_matcher.default_route_action.cache_policy.*_ttl.nanos",
      "path_matcher.default_route_action.cache_policy.serve_while_stale.nanos",
      "path_matcher.default_route_action.cache_policy.negative_caching_policy.ttl.nanos",
      "path_matcher.*_rule*.route_action.cache_policy.*_ttl.nanos",
      "path_matcher.*_rule*.route_action.cache_policy.serve_while_stale.nanos",
      "path_matcher.*_rule*.route_action.cache_policy.negative_caching_policy.ttl.nanos",
    ]
    reason = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_compute_vpn_gateway" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/targetVpnGateways/${config.name}"
  )
}

rule "google_compute_vpn_tunnel" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/regions/${config.region}/vpnTunnels/${config.name}"
  )

  assumed {
    attributes = ["shared_secret"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_compute_wire_group" {
  id = (
    config.project == null
    ? "${config.cross_site_network}/${config.name}"
    : "projects/${config.project}/global/crossSiteNetworks/${config.cross_site_network}/wireGroups/${config.name}"
  )
}
