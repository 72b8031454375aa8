rule "google_biglake_iceberg_catalog" {
  id = (
    config.project == null
    ? config.name
    : "iceberg/v1/restcatalog/extensions/projects/${config.project}/catalogs/${config.name}"
  )

  unverified {
    attributes = ["primary_location"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_biglake_iceberg_namespace" {
  id = (
    config.project == null
    ? "${config.catalog}/${config.namespace_id}"
    : "projects/${config.project}/catalogs/${config.catalog}/namespaces/${config.namespace_id}"
  )
}

rule "google_biglake_iceberg_table" {
  id = (
    config.project == null
    ? "${config.catalog}/${config.namespace}/${config.name}"
    : "projects/${config.project}/catalogs/${config.catalog}/namespaces/${config.namespace}/tables/${config.name}"
  )
}
