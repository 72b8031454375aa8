rule "google_clouddeploy_automation" {
  id = (
    config.project == null
    ? "${config.location}/${config.delivery_pipeline}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/deliveryPipelines/${config.delivery_pipeline}/automations/${config.name}"
  )
}

rule "google_clouddeploy_custom_target_type" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/customTargetTypes/${config.name}"
  )
}

rule "google_clouddeploy_delivery_pipeline" {
  id = "projects/${config.project}/locations/${config.location}/deliveryPipelines/${config.name}"

  unverified {
    attributes = [
      "serial_pipeline.stages.strategy.standard.predeploy.tasks",
      "serial_pipeline.stages.strategy.standard.postdeploy.tasks",
    ]
    reason = "The provider never reads these tasks."
  }
}

rule "google_clouddeploy_deploy_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/deployPolicies/${config.name}"
  )
}

rule "google_clouddeploy_target" {
  id = "projects/${config.project}/locations/${config.location}/targets/${config.name}"
}
