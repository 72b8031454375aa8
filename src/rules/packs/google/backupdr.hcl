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

  unverified {
    attributes = ["resource"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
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

rule "google_backup_dr_restore_workload" {
  unverified {
    attributes = [
      "backup_id",
      "backup_vault_id",
      "clear_overrides_field_mask",
      "compute_instance_restore_properties",
      "compute_instance_target_environment",
      "data_source_id",
      "disk_restore_properties",
      "disk_target_environment",
      "location",
      "region_disk_target_environment",
    ]
    reason = "It describes a restore that ran once, and nothing reports it."
  }

  directive {
    attributes = ["request_id"]
    reason     = "Only steers the request that creates the object; Google Cloud does not store it."
  }

  directive {
    attributes = ["delete_restored_instance"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_backup_dr_service_config" {
  unverified {
    attributes = ["location", "resource_type"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}
