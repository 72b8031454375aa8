rule "google_document_ai_warehouse_location" {
  unverified {
    attributes = [
      "access_control_mode",
      "database_type",
      "document_creator_default_role",
      "kms_key",
      "location",
      "project_number",
    ]
    reason = "It is fixed at creation and never read back, so the object may have another value."
  }
}
