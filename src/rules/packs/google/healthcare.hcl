rule "google_healthcare_consent_store" {
  id = "${config.dataset}/consentStores/${config.name}"
}

rule "google_healthcare_dataset" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/datasets/${config.name}"
  )
}

rule "google_healthcare_pipeline_job" {
  id = "${config.dataset}/pipelineJobs/${config.name}"
}

rule "google_healthcare_workspace" {
  id = "${config.dataset}/dataMapperWorkspaces/${config.name}"
}
