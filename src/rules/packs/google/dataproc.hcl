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

rule "google_dataproc_workflow_template" {
  id = "projects/${config.project}/locations/${config.location}/workflowTemplates/${config.name}"
}
