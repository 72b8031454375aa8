rule "google_folder_access_approval_settings" {
  id = "folders/${config.folder_id}/accessApprovalSettings"
}

rule "google_organization_access_approval_settings" {
  id = "organizations/${config.organization_id}/accessApprovalSettings"
}

rule "google_project_access_approval_settings" {
  id = "projects/${config.project_id}/accessApprovalSettings"
}
