# The provider reports only the labels and annotations that state names, and lists all the live ones in another attribute.
# A live key that the block lacks gets a note, unless it is one of the provider's default_labels, which terraform_labels
# holds, or Google Cloud's own.

rule "google_*" {
  read {
    attributes = ["labels", "terraform_labels"]
    when       = can(object.effective_labels) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.effective_labels[key], null) == text])
    reason     = "The provider reports only the labels that state names, and effective_labels lists all the live ones."
  }

  unchecked {
    attributes = ["labels"]
    when = anytrue([
      for key in keys(object.effective_labels) :
      !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
      if !can(config.labels[key]) && !can(object.terraform_labels[key])
    ])
    even_if_set = true
    reason      = "The live object has a label that the configuration lacks. Nothing shows who set it, and the provider leaves it there."
  }

  read {
    attributes = ["annotations"]
    when       = can(object.effective_annotations) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.effective_annotations[key], null) == text])
    reason     = "The provider reports only the annotations that state names, and effective_annotations lists all the live ones."
  }

  unchecked {
    attributes = ["annotations"]
    when = anytrue([
      for key in keys(object.effective_annotations) :
      !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
      if !can(config.annotations[key])
    ])
    even_if_set = true
    reason      = "The live object has an annotation that the configuration lacks. Nothing shows who set it, and the provider leaves it there."
  }
}

rule "google_cloud_run_service | google_cloud_run_domain_mapping" {
  read {
    attributes = ["metadata.labels", "metadata.terraform_labels"]
    when       = can(object.metadata[0].effective_labels) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.metadata[0].effective_labels[key], null) == text])
    reason     = "The provider reports only the labels that state names, and effective_labels lists all the live ones."
  }

  unchecked {
    attributes = ["metadata.labels"]
    when = anytrue([
      for key in keys(object.metadata[0].effective_labels) :
      !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
      if !can(config.metadata[0].labels[key]) && !can(object.metadata[0].terraform_labels[key])
    ])
    even_if_set = true
    reason      = "The live object has a label that the configuration lacks. Nothing shows who set it, and the provider leaves it there."
  }

  read {
    attributes = ["metadata.annotations"]
    when       = can(object.metadata[0].effective_annotations) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.metadata[0].effective_annotations[key], null) == text])
    reason     = "The provider reports only the annotations that state names, and effective_annotations lists all the live ones."
  }

  unchecked {
    attributes = ["metadata.annotations"]
    when = anytrue([
      for key in keys(object.metadata[0].effective_annotations) :
      !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
      if !can(config.metadata[0].annotations[key])
    ])
    even_if_set = true
    reason      = "The live object has an annotation that the configuration lacks. Nothing shows who set it, and the provider leaves it there."
  }
}

rule "google_container_cluster" {
  read {
    attributes = ["resource_labels"]
    when       = can(object.effective_labels) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.effective_labels[key], null) == text])
    reason     = "The provider reports only the labels that state names, and effective_labels lists all the live ones."
  }

  unchecked {
    attributes = ["resource_labels"]
    when = anytrue([
      for key in keys(object.effective_labels) :
      !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
      if !can(config.resource_labels[key]) && !can(object.terraform_labels[key])
    ])
    even_if_set = true
    reason      = "The live object has a label that the configuration lacks. Nothing shows who set it, and the provider leaves it there."
  }
}
