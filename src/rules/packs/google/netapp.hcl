rule "google_netapp_active_directory" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/activeDirectories/${config.name}"
  )

  assumed {
    attributes = ["password"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_netapp_backup" {
  id = (
    config.project == null
    ? "${config.location}/${config.vault_name}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/backupVaults/${config.vault_name}/backups/${config.name}"
  )
}

rule "google_netapp_backup_policy" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/backupPolicies/${config.name}"
  )
}

rule "google_netapp_backup_vault" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/backupVaults/${config.name}"
  )
}

rule "google_netapp_host_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/hostGroups/${config.name}"
  )
}

rule "google_netapp_kmsconfig" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/kmsConfigs/${config.name}"
  )
}

rule "google_netapp_storage_pool" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/storagePools/${config.name}"
  )

  unverified {
    attributes = ["enable_hot_tier_auto_resize"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_netapp_volume" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/volumes/${config.name}"
  )

  assumed {
    attributes = ["restore_parameters"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }

  unchecked {
    attributes = ["restore_parameters"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_netapp_volume_quota_rule" {
  id = (
    config.project == null
    ? "${config.location}/${config.volume_name}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/volumes/${config.volume_name}/quotaRules/${config.name}"
  )
}

rule "google_netapp_volume_replication" {
  id = (
    config.project == null
    ? "${config.location}/${config.volume_name}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/volumes/${config.volume_name}/replications/${config.name}"
  )

  directive {
    attributes = ["delete_destination_volume"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  directive {
    attributes = ["force_stopping"]
    reason     = "Only steers how the provider carries out a later change; Google Cloud does not store it."
  }

  directive {
    attributes = ["wait_for_mirror"]
    reason     = "Only sets whether the provider waits for the result; Google Cloud does not store it."
  }

  unverified {
    attributes = ["replication_enabled"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  unverified {
    attributes = ["destination_volume_parameters"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_netapp_volume_snapshot" {
  id = (
    config.project == null
    ? "${config.location}/${config.volume_name}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/volumes/${config.volume_name}/snapshots/${config.name}"
  )
}
