rule "google_vertex_ai_cache_config" {
  id = "projects/${config.project}/cacheConfig"
}

rule "google_vertex_ai_deployment_resource_pool" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/deploymentResourcePools/${config.name}"
  )
}

rule "google_vertex_ai_endpoint" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/endpoints/${config.name}"
  )
}

rule "google_vertex_ai_feature_group" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/featureGroups/${config.name}"
  )
}

rule "google_vertex_ai_feature_group_feature" {
  id = (
    config.project == null
    ? "${config.region}/${config.feature_group}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/featureGroups/${config.feature_group}/features/${config.name}"
  )
}

rule "google_vertex_ai_feature_online_store" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/featureOnlineStores/${config.name}"
  )

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_vertex_ai_feature_online_store_featureview" {
  id = (
    config.project == null
    ? "${config.region}/${config.feature_online_store}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/featureOnlineStores/${config.feature_online_store}/featureViews/${config.name}"
  )
}

rule "google_vertex_ai_featurestore" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/featurestores/${config.name}"
  )

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_vertex_ai_index" {
  unverified {
    attributes = ["metadata.config.feature_norm_type"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_vertex_ai_index_endpoint" {
  unverified {
    attributes = ["public_endpoint_enabled"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_vertex_ai_rag_engine_config" {
  id = (
    config.project == null
    ? config.region
    : "projects/${config.project}/locations/${config.region}/ragEngineConfig"
  )
}

rule "google_vertex_ai_reasoning_engine" {
  unverified {
    attributes = ["spec.source_code_spec.inline_source"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}
