rule "google_cloud_run_domain_mapping" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "locations/${config.location}/namespaces/${config.project}/domainmappings/${config.name}"
  )

  directive {
    attributes = ["spec.force_override"]
    reason     = "Only steers the request that creates the object; Google Cloud does not store it."
  }
}

rule "google_cloud_run_service" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "locations/${config.location}/namespaces/${config.project}/services/${config.name}"
  )

  directive {
    attributes = ["autogenerate_revision_name"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }
}
