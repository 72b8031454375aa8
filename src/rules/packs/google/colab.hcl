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
    when       = value != true || object.is_upgradable != true
    reason     = "Lets the provider upgrade the runtime, and no upgrade is due."
  }
}

rule "google_colab_runtime_template" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/notebookRuntimeTemplates/${config.name}"
  )
}
