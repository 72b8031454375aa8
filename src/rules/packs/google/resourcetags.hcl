# Resource Manager tags that only a creation request carries. Instances and templates are in computeinstances.hcl.

rule "google_compute_backend_bucket | google_compute_backend_service | google_compute_disk | google_compute_external_vpn_gateway | google_compute_firewall | google_compute_ha_vpn_gateway | google_compute_image | google_compute_instant_snapshot | google_compute_interconnect | google_compute_interconnect_attachment | google_compute_network | google_compute_region_backend_service | google_compute_region_commitment | google_compute_region_instant_snapshot | google_compute_route | google_compute_router | google_compute_storage_pool | google_compute_subnetwork | google_compute_vpn_gateway | google_compute_vpn_tunnel" {
  assumed {
    attributes = ["params"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }
}

rule "google_bigtable_instance | google_data_fusion_instance | google_dataproc_metastore_federation | google_dataproc_metastore_service | google_filestore_backup | google_filestore_instance | google_firestore_database | google_folder | google_project | google_pubsub_subscription | google_pubsub_topic | google_secret_manager_regional_secret | google_secret_manager_secret | google_workflows_workflow | google_workstations_workstation_cluster" {
  assumed {
    attributes = ["tags"]
    reason     = "Resource Manager tags are bound at creation, and the provider never reads them back."
  }
}
