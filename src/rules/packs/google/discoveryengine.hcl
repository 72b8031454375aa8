rule "google_discovery_engine_acl_config" {
  id = (
    config.project == null
    ? config.location
    : "projects/${config.project}/locations/${config.location}/aclConfig"
  )
}

rule "google_discovery_engine_assistant" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}/${config.engine_id}/${config.assistant_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}/engines/${config.engine_id}/assistants/${config.assistant_id}"
  )
}

rule "google_discovery_engine_chat_engine" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}/${config.engine_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}/engines/${config.engine_id}"
  )

  assumed {
    attributes = ["chat_engine_config"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_discovery_engine_cmek_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.cmek_config_id}"
    : "projects/${config.project}/locations/${config.location}/cmekConfigs/${config.cmek_config_id}"
  )

  unverified {
    attributes = ["set_default"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_discovery_engine_control" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}/${config.engine_id}/${config.control_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}/engines/${config.engine_id}/controls/${config.control_id}"
  )
}

rule "google_discovery_engine_data_connector" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}/dataConnector"
  )

  unverified {
    attributes = [
      "params",
      "json_params",
      "action_config.action_params",
      "action_config.create_bap_connection",
      "sync_mode",
      "auto_run_disabled",
      "incremental_sync_disabled",
    ]
    reason = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  assumed {
    attributes = ["collection_display_name"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_discovery_engine_data_store" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_store_id}"
    : "projects/${config.project}/locations/${config.location}/collections/default_collection/dataStores/${config.data_store_id}"
  )

  unverified {
    attributes = ["kms_key_name"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  assumed {
    attributes = ["create_advanced_site_search", "skip_default_schema_creation"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_discovery_engine_license_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.license_config_id}"
    : "projects/${config.project}/locations/${config.location}/licenseConfigs/${config.license_config_id}"
  )
}

rule "google_discovery_engine_recommendation_engine" {
  id = (
    config.project == null
    ? "${config.location}/${config.engine_id}"
    : "projects/${config.project}/locations/${config.location}/collections/default_collection/engines/${config.engine_id}"
  )

  assumed {
    attributes = ["industry_vertical", "common_config"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_discovery_engine_schema" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_store_id}/${config.schema_id}"
    : "projects/${config.project}/locations/${config.location}/collections/default_collection/dataStores/${config.data_store_id}/schemas/${config.schema_id}"
  )
}

rule "google_discovery_engine_search_engine" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}/${config.engine_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}/engines/${config.engine_id}"
  )

  unverified {
    attributes = ["kms_key_name"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }
}

rule "google_discovery_engine_serving_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}/${config.engine_id}/${config.serving_config_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}/engines/${config.engine_id}/servingConfigs/${config.serving_config_id}"
  )
}

rule "google_discovery_engine_target_site" {
  assumed {
    attributes = ["provided_uri_pattern"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_discovery_engine_user_store" {
  id = (
    config.project == null
    ? "${config.location}/${config.user_store_id}"
    : "projects/${config.project}/locations/${config.location}/userStores/${config.user_store_id}"
  )
}

rule "google_discovery_engine_widget_config" {
  id = (
    config.project == null
    ? "${config.location}/${config.collection_id}/${config.engine_id}/${config.widget_config_id}"
    : "projects/${config.project}/locations/${config.location}/collections/${config.collection_id}/engines/${config.engine_id}/widgetConfigs/${config.widget_config_id}"
  )
}
