rule "google_bigquery_dataset" {
  id = (
    config.project == null
    ? config.dataset_id
    : "projects/${config.project}/datasets/${config.dataset_id}"
  )

  directive {
    attributes = ["delete_contents_on_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_bigquery_dataset_access" {
  id = "projects/${config.project}/datasets/${config.dataset_id}"

  distinguishes {
    attributes = [
      "role",
      "domain",
      "group_by_email",
      "iam_member",
      "special_group",
      "user_by_email",
      "dataset",
      "routine",
      "view",
    ]
    reason = "The ID names only the dataset."
  }
}

rule "google_bigquery_job" {
  id = (
    config.project == null
    ? "${config.job_id}/${config.location}"
    : "projects/${config.project}/jobs/${config.job_id}/location/${config.location}"
  )
}

rule "google_bigquery_routine" {
  id = (
    config.project == null
    ? "${config.dataset_id}/${config.routine_id}"
    : "projects/${config.project}/datasets/${config.dataset_id}/routines/${config.routine_id}"
  )
}

rule "google_bigquery_row_access_policy" {
  id = (
    config.project == null
    ? "${config.dataset_id}/${config.table_id}/${config.policy_id}"
    : "projects/${config.project}/datasets/${config.dataset_id}/tables/${config.table_id}/rowAccessPolicies/${config.policy_id}"
  )

  unverified {
    attributes = ["grantees"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_bigquery_table" {
  id = (
    config.project == null
    ? "${config.dataset_id}/${config.table_id}"
    : "projects/${config.project}/datasets/${config.dataset_id}/tables/${config.table_id}"
  )

  directive {
    attributes = ["ignore_auto_generated_schema", "ignore_schema_changes", "table_metadata_view"]
    reason     = "Only selects how the provider reads and compares the table; BigQuery does not store it."
  }

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["time_partitioning.require_partition_filter"]
    confirm    = value == object.require_partition_filter
    reason     = "The provider reports it here once state asks for it, and otherwise at the top level."
  }

  equivalent {
    attributes = ["require_partition_filter"]
    when       = value == null && live == config.time_partitioning[0].require_partition_filter
    reason     = "It is configured in time_partitioning."
  }

  unverified {
    attributes = ["external_data_configuration.schema"]
    reason     = "The provider never reads it here, and reports the columns of the table as schema."
  }

  unchecked {
    attributes = ["external_data_configuration.schema"]
    when       = false
    reason     = "The provider reports the columns of the table as schema."
  }
}
