# These mean the same on every type that has them.

rule "google_*" {
  directive {
    attributes = ["deletion_policy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["labels", "terraform_labels"]
    when       = can(object.effective_labels) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.effective_labels[key], null) == text])
    reason     = "The provider reports only the labels that state names, and effective_labels lists all the live ones."
  }

  read {
    attributes = ["annotations"]
    when       = can(object.effective_annotations) && try(length(live), 0) == 0
    confirm    = alltrue([for key, text in value : try(object.effective_annotations[key], null) == text])
    reason     = "The provider reports only the annotations that state names, and effective_annotations lists all the live ones."
  }
}

rule "google_*" {
  identifies {
    attributes = ["self_link"]
    reason     = "It names the project as well as the object."
  }
}
