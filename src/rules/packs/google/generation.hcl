# The labels and annotations of generated blocks. Those that Google sets itself are left out.

rule "google_*" {
  write {
    attributes = ["labels"]
    equals = {
      for key, text in object.effective_labels : key => text
      if !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
    }
    reason = "The provider reports only the keys that the state names, and effective_labels has all the live ones."
  }

  write {
    attributes = ["annotations"]
    equals = {
      for key, text in object.effective_annotations : key => text
      if !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
    }
    reason = "The provider reports only the keys that the state names, and effective_annotations has all the live ones."
  }
}

rule "google_cloud_run_service | google_cloud_run_domain_mapping" {
  write {
    attributes = ["metadata.labels"]
    equals = {
      for key, text in object.metadata[0].effective_labels : key => text
      if !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
    }
    reason = "The provider reports only the keys that the state names, and effective_labels has all the live ones."
  }

  write {
    attributes = ["metadata.annotations"]
    equals = {
      for key, text in object.metadata[0].effective_annotations : key => text
      if !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
    }
    reason = "The provider reports only the keys that the state names, and effective_annotations has all the live ones."
  }
}

rule "google_container_cluster" {
  write {
    attributes = ["resource_labels"]
    equals = {
      for key, text in object.effective_labels : key => text
      if !can(regex("^goog-|^deployment-tool$|^([a-z.]+\\.)?(googleapis\\.com|knative\\.dev)/", key))
    }
    reason = "The provider reports only the keys that the state names, and effective_labels has all the live ones."
  }
}

rule "google_sql_user" {
  placeholder {
    attributes = ["password"]
    when       = !can(regex("^CLOUD_IAM_", object.type))
    reason     = "Cloud SQL does not report it, and a new user would have none."
  }
}
