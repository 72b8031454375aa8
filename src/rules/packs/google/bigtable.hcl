rule "google_bigtable_app_profile" {
  id = (
    config.project == null
    ? "${config.instance}/${config.app_profile_id}"
    : "projects/${config.project}/instances/${config.instance}/appProfiles/${config.app_profile_id}"
  )

  directive {
    attributes = ["ignore_warnings"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_bigtable_authorized_view" {
  id = (
    config.project == null
    ? "${config.instance_name}/${config.table_name}/${config.name}"
    : "projects/${config.project}/instances/${config.instance_name}/tables/${config.table_name}/authorizedViews/${config.name}"
  )
}

rule "google_bigtable_gc_policy" {
  unverified {
    attributes = ["column_family", "max_age", "max_version", "mode"]
    reason     = "The provider compares the live policy only with gc_rules, and does not notice a missing column family."
  }

  directive {
    attributes = ["ignore_warnings"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_bigtable_instance" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/instances/${config.name}"
  )

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["deletion_protection"]
    reason     = "On this type it only makes the provider refuse to destroy; Google Cloud does not store it."
  }

  unverified {
    attributes = ["instance_type"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_bigtable_logical_view" {
  id = (
    config.project == null
    ? "${config.instance}/${config.logical_view_id}"
    : "projects/${config.project}/instances/${config.instance}/logicalViews/${config.logical_view_id}"
  )
}

rule "google_bigtable_materialized_view" {
  id = (
    config.project == null
    ? "${config.instance}/${config.materialized_view_id}"
    : "projects/${config.project}/instances/${config.instance}/materializedViews/${config.materialized_view_id}"
  )
}

rule "google_bigtable_schema_bundle" {
  id = (
    config.project == null
    ? "${config.instance}/${config.table}/${config.schema_bundle_id}"
    : "projects/${config.project}/instances/${config.instance}/tables/${config.table}/schemaBundles/${config.schema_bundle_id}"
  )

  directive {
    attributes = ["ignore_warnings"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}

rule "google_bigtable_table" {
  id = (
    config.project == null
    ? "${config.instance_name}/${config.name}"
    : "projects/${config.project}/instances/${config.instance_name}/tables/${config.name}"
  )

  assumed {
    attributes = ["split_keys"]
    reason     = "Splits the table at creation; Bigtable does not report the keys."
  }
}
