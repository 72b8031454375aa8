# Computed clocks, counters and sizes. The time of the last edit is not here: it tells of drift.

rule "google_firestore_database | google_os_config_patch_deployment | google_data_loss_prevention_*" {
  volatile {
    attributes = ["earliest_version_time", "last_execute_time", "last_run_time"]
    reason     = "It moves with the clock, or with ordinary use."
  }
}

rule "google_bigquery_table | google_cloud_run_v2_job | google_backup_dr_backup_vault" {
  volatile {
    attributes = ["num_bytes", "num_long_term_bytes", "num_rows", "execution_count", "backup_count", "total_stored_bytes"]
    reason     = "It measures use, and changes without any setting having changed."
  }
}

rule "google_gke_backup_backup_plan | google_netapp_volume | google_netapp_storage_pool" {
  volatile {
    attributes = ["protected_*_count", "used_gib", "*_size_used_gib"]
    reason     = "It measures use, and changes without any setting having changed."
  }
}

rule "google_*_iam_member | google_*_iam_binding | google_*_iam_audit_config" {
  volatile {
    attributes = ["etag"]
    reason     = "It belongs to the whole policy, so it changes with every other member."
  }
}
