rule "google_iam_workload_identity_pool" {
  id = (
    config.project == null
    ? config.workload_identity_pool_id
    : "projects/${config.project}/locations/global/workloadIdentityPools/${config.workload_identity_pool_id}"
  )
}

rule "google_iam_workload_identity_pool_managed_identity" {
  id = (
    config.project == null
    ? "${config.workload_identity_pool_id}/${config.workload_identity_pool_namespace_id}/${config.workload_identity_pool_managed_identity_id}"
    : "projects/${config.project}/locations/global/workloadIdentityPools/${config.workload_identity_pool_id}/namespaces/${config.workload_identity_pool_namespace_id}/managedIdentities/${config.workload_identity_pool_managed_identity_id}"
  )
}

rule "google_iam_workload_identity_pool_namespace" {
  id = (
    config.project == null
    ? "${config.workload_identity_pool_id}/${config.workload_identity_pool_namespace_id}"
    : "projects/${config.project}/locations/global/workloadIdentityPools/${config.workload_identity_pool_id}/namespaces/${config.workload_identity_pool_namespace_id}"
  )
}

rule "google_iam_workload_identity_pool_provider" {
  id = (
    config.project == null
    ? "${config.workload_identity_pool_id}/${config.workload_identity_pool_provider_id}"
    : "projects/${config.project}/locations/global/workloadIdentityPools/${config.workload_identity_pool_id}/providers/${config.workload_identity_pool_provider_id}"
  )
}
