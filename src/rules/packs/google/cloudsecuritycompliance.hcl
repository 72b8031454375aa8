rule "google_cloud_security_compliance_cloud_control" {
  id = "organizations/${config.organization}/locations/${config.location}/cloudControls/${config.cloud_control_id}"
}

rule "google_cloud_security_compliance_framework" {
  id = "organizations/${config.organization}/locations/${config.location}/frameworks/${config.framework_id}"
}

rule "google_cloud_security_compliance_framework_deployment" {
  id = "organizations/${config.organization}/locations/${config.location}/frameworkDeployments/${config.framework_deployment_id}"
}
