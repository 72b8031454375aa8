rule "google_colab_notebook_execution" {
  id = (
    config.project == null
    ? "${config.location}/${config.notebook_execution_job_id}"
    : "projects/${config.project}/locations/${config.location}/notebookExecutionJobs/${config.notebook_execution_job_id}"
  )

  assumed {
    attributes = ["direct_notebook_source"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_colab_runtime" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/notebookRuntimes/${config.name}"
  )

  directive {
    attributes = ["auto_upgrade"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }

  read {
    attributes = ["desired_state"]
    confirm    = value == object.state ? true : null
    reason     = "The object reports that it is in this state."
  }

  unverified {
    attributes = ["desired_state"]
    reason     = "The provider keeps the desired state as given, and the object may be in another."
  }
}

rule "google_colab_runtime_template" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/notebookRuntimeTemplates/${config.name}"
  )
}

rule "google_colab_schedule" {
  read {
    attributes = ["desired_state"]
    confirm    = value == object.state ? true : null
    reason     = "The object reports that it is in this state."
  }

  unverified {
    attributes = ["desired_state"]
    reason     = "The provider keeps the desired state as given, and the object may be in another."
  }
}
