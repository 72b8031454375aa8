rule "google_data_fusion_instance" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/instances/${config.name}"
  )

  assumed {
    attributes = ["network_config.private_service_connect_config.unreachable_cidr_block"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
