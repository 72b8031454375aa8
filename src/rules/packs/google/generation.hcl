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

rule "google_compute_instance | google_compute_instance_from_template | google_compute_instance_template | google_compute_region_instance_template" {
  write {
    attributes = ["metadata_startup_script"]
    when       = config.metadata_startup_script != null
    equals     = object.metadata["startup-script"]
    reason     = "Import reports the script as the metadata key startup-script."
  }
  write {
    attributes = ["metadata"]
    when       = config.metadata_startup_script != null
    equals     = { for key, text in live : key => text if key != "startup-script" }
    reason     = "The block gives the key startup-script as metadata_startup_script."
  }
}
