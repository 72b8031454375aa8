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

  read {
    attributes = ["cluster_config.staging_bucket"]
    confirm    = value == object.cluster_config[0].bucket
    reason     = "The cluster reports the bucket that it uses."
  }

  read {
    attributes = ["cluster_config.software_config.override_properties"]
    confirm    = alltrue([for key, text in value : try(object.cluster_config[0].software_config[0].properties[key], null) == text])
    reason     = "The cluster reports all its properties."
  }

  unverified {
    attributes = [
      "cluster_config.cluster_tier",
      "cluster_config.engine",
      "cluster_config.security_config.identity_config",
      "virtual_cluster_config.staging_bucket",
      "virtual_cluster_config.kubernetes_cluster_config.gke_cluster_config.node_pool_target.node_pool_config",
    ]
    reason = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_dataproc_job" {
  directive {
    attributes = ["force_delete", "wait_for_completion"]
    reason     = "Only steers how the provider waits for the job and deletes it; Google Cloud does not store it."
  }

  unverified {
    attributes = ["pig_config.logging_config", "presto_config.logging_config", "sparksql_config.logging_config"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_dataproc_session_template" {
  read {
    attributes = ["location"]
    confirm    = value == regex("(?:^|/)locations/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_dataproc_workflow_template" {
  id = "projects/${config.project}/locations/${config.location}/workflowTemplates/${config.name}"
}
