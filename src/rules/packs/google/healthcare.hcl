rule "google_healthcare_*_iam_*" {
  equivalent {
    attributes = ["dataset_id", "*_store_id"]
    when       = value == replace(trimprefix(live, "projects/"), "//(locations|datasets|(dicom|fhir|hl7V2)Stores)//", "/")
    reason     = "It is the short form of the same ID."
  }
}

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

  read {
    attributes = ["location"]
    confirm    = value == regex("(?:^|/)locations/([^/]+)", object.dataset)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_healthcare_workspace" {
  id = "${config.dataset}/dataMapperWorkspaces/${config.name}"
}
