rule "google_vector_search_collection" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}"
  )
}
