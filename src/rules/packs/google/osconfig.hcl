rule "google_os_config_os_policy_assignment" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/osPolicyAssignments/${config.name}"
  )

  directive {
    attributes = ["skip_await_rollout"]
    reason     = "Only sets whether the provider waits for the result; Google Cloud does not store it."
  }
}

rule "google_os_config_patch_deployment" {
  read {
    attributes = ["patch_deployment_id"]
    confirm    = value == basename(object.name)
    reason     = "It is the last part of the name that Google Cloud reports."
  }
}
