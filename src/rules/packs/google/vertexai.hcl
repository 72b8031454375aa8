rule "google_vertex_ai_cache_config" {
  id = "projects/${config.project}/cacheConfig"
}

rule "google_vertex_ai_dataset" {
  read {
    attributes = ["region"]
    confirm    = value == regex("(?:^|/)locations/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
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

  read {
    attributes = ["region"]
    confirm    = value == object.location
    reason     = "The object reports it as its location."
  }
}

rule "google_vertex_ai_endpoint_with_model_garden_deployment" {
  unverified {
    attributes = [
      "deploy_config",
      "endpoint_config",
      "hugging_face_model_id",
      "location",
      "model_config",
      "publisher_model_name",
    ]
    reason = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_vertex_ai_feature_group" {
  id = (
    config.project == null
    ? "${config.region}/${config.name}"
    : "projects/${config.project}/locations/${config.region}/featureGroups/${config.name}"
  )

  unverified {
    attributes = ["description"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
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

  unverified {
    attributes = ["feature_registry_source.project_number"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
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

  unverified {
    attributes = ["metadata.contents_delta_uri", "metadata.is_complete_overwrite"]
    reason     = "The provider never reads it, and an apply loads these contents into the index."
  }
}

rule "google_vertex_ai_index_endpoint" {
  unverified {
    attributes = ["public_endpoint_enabled"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  unverified {
    attributes = ["private_service_connect_config.psc_automation_configs"]
    reason     = "The provider never reads it, so the endpoint may have another value."
  }
}

rule "google_vertex_ai_index_endpoint_deployed_index" {
  read {
    attributes = ["region"]
    confirm    = value == regex("(?:^|/)locations/([^/]+)", object.index_endpoint)[0]
    reason     = "It is a part of the name that Google Cloud reports."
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
