rule "google_iam_folders_policy_binding" {
  id = "folders/${config.folder}/locations/${config.location}/policyBindings/${config.policy_binding_id}"
}

rule "google_iam_organizations_policy_binding" {
  id = "organizations/${config.organization}/locations/${config.location}/policyBindings/${config.policy_binding_id}"
}

rule "google_iam_principal_access_boundary_policy" {
  id = "organizations/${config.organization}/locations/${config.location}/principalAccessBoundaryPolicies/${config.principal_access_boundary_policy_id}"
}

rule "google_iam_projects_policy_binding" {
  id = (
    config.project == null
    ? "${config.location}/${config.policy_binding_id}"
    : "projects/${config.project}/locations/${config.location}/policyBindings/${config.policy_binding_id}"
  )
}
