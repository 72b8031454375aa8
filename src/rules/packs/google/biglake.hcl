rule "google_biglake_catalog" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/catalogs/${config.name}"
  )
}

rule "google_biglake_database" {
  id = "${config.catalog}/databases/${config.name}"
}

rule "google_biglake_table" {
  id = "${config.database}/tables/${config.name}"
}
