rule "google_cloud_run_domain_mapping" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "locations/${config.location}/namespaces/${config.project}/domainmappings/${config.name}"
  )

  read {
    attributes = ["metadata.labels", "metadata.terraform_labels"]
    when       = can(object.metadata[0].effective_labels) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.metadata[0].effective_labels[key], null) == text])
    reason     = "The provider reports only the labels that state names, and effective_labels lists all the live ones."
  }

  read {
    attributes = ["metadata.annotations"]
    when       = can(object.metadata[0].effective_annotations) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.metadata[0].effective_annotations[key], null) == text])
    reason     = "The provider reports only the annotations that state names, and effective_annotations lists all the live ones."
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

  read {
    attributes = ["metadata.labels", "metadata.terraform_labels"]
    when       = can(object.metadata[0].effective_labels) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.metadata[0].effective_labels[key], null) == text])
    reason     = "The provider reports only the labels that state names, and effective_labels lists all the live ones."
  }

  read {
    attributes = ["metadata.annotations"]
    when       = can(object.metadata[0].effective_annotations) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.metadata[0].effective_annotations[key], null) == text])
    reason     = "The provider reports only the annotations that state names, and effective_annotations lists all the live ones."
  }
}
