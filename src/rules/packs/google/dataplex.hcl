rule "google_dataplex_aspect_type" {
  id = (
    config.project == null
    ? "${config.location}/${config.aspect_type_id}"
    : "projects/${config.project}/locations/${config.location}/aspectTypes/${config.aspect_type_id}"
  )
}

rule "google_dataplex_asset" {
  id = "projects/${config.project}/locations/${config.location}/lakes/${config.lake}/zones/${config.dataplex_zone}/assets/${config.name}"
}

rule "google_dataplex_datascan" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_scan_id}"
    : "projects/${config.project}/locations/${config.location}/dataScans/${config.data_scan_id}"
  )
}

rule "google_dataplex_entry_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.entry_group_id}"
    : "projects/${config.project}/locations/${config.location}/entryGroups/${config.entry_group_id}"
  )
}

rule "google_dataplex_entry_link" {
  id = (
    config.project == null
    ? "${config.location}/${config.entry_group_id}/${config.entry_link_id}"
    : "projects/${config.project}/locations/${config.location}/entryGroups/${config.entry_group_id}/entryLinks/${config.entry_link_id}"
  )
}

rule "google_dataplex_entry_type" {
  id = (
    config.project == null
    ? "${config.location}/${config.entry_type_id}"
    : "projects/${config.project}/locations/${config.location}/entryTypes/${config.entry_type_id}"
  )
}

rule "google_dataplex_glossary" {
  id = (
    config.project == null
    ? "${config.location}/${config.glossary_id}"
    : "projects/${config.project}/locations/${config.location}/glossaries/${config.glossary_id}"
  )
}

rule "google_dataplex_glossary_category" {
  id = (
    config.project == null
    ? "${config.location}/${config.glossary_id}/${config.category_id}"
    : "projects/${config.project}/locations/${config.location}/glossaries/${config.glossary_id}/categories/${config.category_id}"
  )
}

rule "google_dataplex_glossary_term" {
  id = (
    config.project == null
    ? "${config.location}/${config.glossary_id}/${config.term_id}"
    : "projects/${config.project}/locations/${config.location}/glossaries/${config.glossary_id}/terms/${config.term_id}"
  )
}

rule "google_dataplex_lake" {
  id = "projects/${config.project}/locations/${config.location}/lakes/${config.name}"
}

rule "google_dataplex_task" {
  id = (
    config.project == null
    ? "${config.location}/${config.lake}/${config.task_id}"
    : "projects/${config.project}/locations/${config.location}/lakes/${config.lake}/tasks/${config.task_id}"
  )
}

rule "google_dataplex_zone" {
  id = "projects/${config.project}/locations/${config.location}/lakes/${config.lake}/zones/${config.name}"
}
