rule "google_securityposture_posture" {
  id = "${config.parent}/locations/${config.location}/postures/${config.posture_id}"
}

rule "google_securityposture_posture_deployment" {
  id = "${config.parent}/locations/${config.location}/postureDeployments/${config.posture_deployment_id}"
}
