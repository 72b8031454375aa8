rule "google_storage_bucket" {
  id = config.project == null ? config.name : "${config.project}/${config.name}"

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_storage_bucket_access_control" {
  id = "${config.bucket}/${config.entity}"
}

rule "google_storage_bucket_iam_binding" {
  id = length(config.condition) > 0 ? null : "${config.bucket} ${config.role}"
}

rule "google_storage_bucket_iam_member" {
  id = length(config.condition) > 0 ? null : "${config.bucket} ${config.role} ${config.member}"
}

rule "google_storage_bucket_iam_policy" {
  id = config.bucket
}

rule "google_storage_default_object_access_control" {
  id = "${config.bucket}/${config.entity}"
}

rule "google_storage_folder" {
  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_storage_managed_folder" {
  id = "${config.bucket}/managedFolders/${config.name}"

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_storage_object_access_control" {
  id = "${config.bucket}/${config.object}/${config.entity}"
}
