rule "google_dataproc_gdc_application_environment" {
  id = (
    config.project == null
    ? "${config.location}/${config.serviceinstance}/${config.application_environment_id}"
    : "projects/${config.project}/locations/${config.location}/serviceInstances/${config.serviceinstance}/applicationEnvironments/${config.application_environment_id}"
  )
}

rule "google_dataproc_gdc_service_instance" {
  id = (
    config.project == null
    ? "${config.location}/${config.service_instance_id}"
    : "projects/${config.project}/locations/${config.location}/serviceInstances/${config.service_instance_id}"
  )
}

rule "google_dataproc_gdc_spark_application" {
  id = (
    config.project == null
    ? "${config.location}/${config.serviceinstance}/${config.spark_application_id}"
    : "projects/${config.project}/locations/${config.location}/serviceInstances/${config.serviceinstance}/sparkApplications/${config.spark_application_id}"
  )
}
