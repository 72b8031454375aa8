rule "google_backup_dr_backup_plan" {
  id = (
    config.project == null
    ? "${config.location}/${config.backup_plan_id}"
    : "projects/${config.project}/locations/${config.location}/backupPlans/${config.backup_plan_id}"
  )
}

rule "google_backup_dr_backup_plan_association" {
  id = (
    config.project == null
    ? "${config.location}/${config.backup_plan_association_id}"
    : "projects/${config.project}/locations/${config.location}/backupPlanAssociations/${config.backup_plan_association_id}"
  )
}

rule "google_backup_dr_backup_vault" {
  id = (
    config.project == null
    ? "${config.location}/${config.backup_vault_id}"
    : "projects/${config.project}/locations/${config.location}/backupVaults/${config.backup_vault_id}"
  )

  directive {
    attributes = ["force_delete", "allow_missing", "ignore_backup_plan_references", "ignore_inactive_datasources"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["force_update"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }

  unverified {
    attributes = ["backup_retention_inheritance"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  unverified {
    attributes = ["encryption_config"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_backup_dr_management_server" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/managementServers/${config.name}"
  )
}
