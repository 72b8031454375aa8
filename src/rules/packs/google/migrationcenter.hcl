rule "google_migration_center_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.group_id}"
    : "projects/${config.project}/locations/${config.location}/groups/${config.group_id}"
  )
}

rule "google_migration_center_preference_set" {
  id = (
    config.project == null
    ? "${config.location}/${config.preference_set_id}"
    : "projects/${config.project}/locations/${config.location}/preferenceSets/${config.preference_set_id}"
  )
}
