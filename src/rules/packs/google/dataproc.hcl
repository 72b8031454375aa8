rule "google_dataproc_autoscaling_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.policy_id}"
    : "projects/${config.project}/locations/${config.location}/autoscalingPolicies/${config.policy_id}"
  )
}

rule "google_dataproc_batch" {
  id = (
    config.project == null
    ? "${config.location}/${config.batch_id}"
    : "projects/${config.project}/locations/${config.location}/batches/${config.batch_id}"
  )
}

rule "google_dataproc_cluster" {
  id = "projects/${config.project}/regions/${config.region}/clusters/${config.name}"

  directive {
    attributes = ["graceful_decommission_timeout"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }
}

rule "google_dataproc_job" {
  directive {
    attributes = ["force_delete", "wait_for_completion"]
    reason     = "Only steers how the provider waits for the job and deletes it; Google Cloud does not store it."
  }
}

rule "google_dataproc_workflow_template" {
  id = "projects/${config.project}/locations/${config.location}/workflowTemplates/${config.name}"
}
