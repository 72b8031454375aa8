rule "google_gke_backup_backup_channel" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/backupChannels/${config.name}"
  )
}

rule "google_gke_backup_backup_plan" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/backupPlans/${config.name}"
  )
}

rule "google_gke_backup_restore_channel" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/restoreChannels/${config.name}"
  )
}

rule "google_gke_backup_restore_plan" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/restorePlans/${config.name}"
  )
}
