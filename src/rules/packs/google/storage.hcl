rule "google_storage_bucket" {
  id = config.project == null ? config.name : "${config.project}/${config.name}"

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["project"]
    witness "google_project" {
      project_id = value
    }
    confirm = witness.number == tostring(object.project_number)
    reason  = "The project has the number that the bucket reports."
  }

  equivalent {
    attributes = [
      "lifecycle_rule.condition.send_age_if_zero",
      "lifecycle_rule.condition.send_num_newer_versions_if_zero",
    ]
    when   = true
    reason = "Every object meets a limit of zero, so the rule means the same with it and without."
  }

  directive {
    attributes = ["lifecycle_rule.condition.send_days_since_custom_time_if_zero"]
    when = alltrue([
      for condition in flatten(config.lifecycle_rule[*].condition) :
      coalesce(condition.days_since_custom_time, 0) > 0 if condition.send_days_since_custom_time_if_zero == true
    ])
    reason = "Only tells the provider to send a zero, and the number of days is not zero."
  }

  directive {
    attributes = ["lifecycle_rule.condition.send_days_since_noncurrent_time_if_zero"]
    when = alltrue([
      for condition in flatten(config.lifecycle_rule[*].condition) :
      coalesce(condition.days_since_noncurrent_time, 0) > 0 if condition.send_days_since_noncurrent_time_if_zero == true
    ])
    reason = "Only tells the provider to send a zero, and the number of days is not zero."
  }

  unverified {
    attributes = ["lifecycle_rule.condition.send_days_since_*_if_zero"]
    reason     = "The provider reports a limit of zero days just as it does no limit."
  }

  unchecked {
    attributes  = ["lifecycle_rule"]
    when        = length(object.lifecycle_rule) > 0
    even_if_set = true
    reason      = "A rule may have a limit of zero days since the custom or noncurrent time, which the provider reports as no limit."
  }
}

rule "google_storage_bucket_access_control" {
  id = "${config.bucket}/${config.entity}"
}

rule "google_storage_bucket_acl" {
  id = "${config.bucket}-acl"

  unverified {
    attributes = ["predefined_acl", "default_acl"]
    reason     = "The provider never reads it, and it bears on access, so it is not taken on trust."
  }

  read {
    attributes = ["role_entity"]
    reason     = "The provider reports the grants once the state has any."
  }
}

rule "google_storage_bucket_iam_binding" {
  id = join(" ", concat(["${config.bucket} ${config.role}"], config.condition[*].title))
}

rule "google_storage_bucket_iam_member" {
  id = join(" ", concat(["${config.bucket} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_storage_bucket_iam_policy" {
  id = config.bucket
}

rule "google_storage_bucket_object" {
  id = "${config.bucket}-${config.name}"

  read {
    attributes = ["content"]
    when       = object.md5hexhash != ""
    confirm    = md5(value) == object.md5hexhash
    reason     = "It matches the MD5 hash that Cloud Storage reports."
  }

  unverified {
    attributes = ["content"]
    when       = object.md5hexhash == ""
    reason     = "Cloud Storage reports no MD5 hash for this object."
  }

  directive {
    attributes = ["source"]
    reason     = "It is a local path. The provider compares the file with the hash that Cloud Storage reports."
  }

  read {
    attributes = ["source_md5hash"]
    when       = object.md5hexhash != ""
    confirm = try(
      md5(config.content) == object.md5hexhash,
      filemd5(config.source) == object.md5hexhash,
      contains([object.md5hash, object.md5hexhash], value) ? true : null,
    )
    reason = "The content matches the MD5 hash that Cloud Storage reports."
  }

  read {
    attributes = ["force_empty_content_type"]
    confirm    = value != true || object.content_type == "" ? true : null
    reason     = "The content type of the object agrees with it."
  }

  unverified {
    attributes = ["customer_encryption"]
    reason     = "The provider sends the key, and does not report whether the object is encrypted with it."
  }

  unchecked {
    attributes = ["customer_encryption"]
    when       = object.md5hexhash == ""
    reason     = "Cloud Storage reports no MD5 hash, as it does for an object under a key that the customer supplies."
  }

  unchecked {
    attributes = ["content"]
    when       = false
    reason     = "The provider compares the content through its hash."
  }

  read {
    attributes = ["contexts"]
    decoy      = [{ custom = [for entry in value[0].custom : merge(entry, { value = "${entry.value}-decoy" })] }]
    confirm = (
      { for entry in try(probed.contexts[0].custom, []) : entry.key => entry.value }
      == { for entry in value[0].custom : entry.key => entry.value }
    )
    reason = "The provider reports the contexts whose keys state names."
  }

  unchecked {
    attributes  = ["contexts"]
    even_if_set = true
    reason      = "The provider reports only the contexts whose keys state names."
  }
}

rule "google_storage_default_object_access_control" {
  id = "${config.bucket}/${config.entity}"
}

rule "google_storage_default_object_acl" {
  id = config.bucket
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

rule "google_storage_object_acl" {
  id = "${config.object}-acl"

  unverified {
    attributes = ["predefined_acl"]
    reason     = "The provider never reads it, and it bears on access, so it is not taken on trust."
  }

  unchecked {
    attributes = ["predefined_acl"]
    when       = false
    reason     = "The provider reports the resulting grants as role_entity."
  }

  distinguishes {
    attributes = ["bucket"]
    reason     = "The ID leaves out the bucket."
  }
}
