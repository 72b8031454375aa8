rule "google_gemini_code_repository_index" {
  id = (
    config.project == null
    ? "${config.location}/${config.code_repository_index_id}"
    : "projects/${config.project}/locations/${config.location}/codeRepositoryIndexes/${config.code_repository_index_id}"
  )

  directive {
    attributes = ["force_destroy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_gemini_code_tools_setting" {
  id = (
    config.project == null
    ? "${config.location}/${config.code_tools_setting_id}"
    : "projects/${config.project}/locations/${config.location}/codeToolsSettings/${config.code_tools_setting_id}"
  )
}

rule "google_gemini_code_tools_setting_binding" {
  id = (
    config.project == null
    ? "${config.location}/${config.code_tools_setting_id}/${config.setting_binding_id}"
    : "projects/${config.project}/locations/${config.location}/codeToolsSettings/${config.code_tools_setting_id}/settingBindings/${config.setting_binding_id}"
  )
}

rule "google_gemini_data_sharing_with_google_setting" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_sharing_with_google_setting_id}"
    : "projects/${config.project}/locations/${config.location}/dataSharingWithGoogleSettings/${config.data_sharing_with_google_setting_id}"
  )
}

rule "google_gemini_data_sharing_with_google_setting_binding" {
  id = (
    config.project == null
    ? "${config.location}/${config.data_sharing_with_google_setting_id}/${config.setting_binding_id}"
    : "projects/${config.project}/locations/${config.location}/dataSharingWithGoogleSettings/${config.data_sharing_with_google_setting_id}/settingBindings/${config.setting_binding_id}"
  )
}

rule "google_gemini_gemini_gcp_enablement_setting" {
  id = (
    config.project == null
    ? "${config.location}/${config.gemini_gcp_enablement_setting_id}"
    : "projects/${config.project}/locations/${config.location}/geminiGcpEnablementSettings/${config.gemini_gcp_enablement_setting_id}"
  )
}

rule "google_gemini_gemini_gcp_enablement_setting_binding" {
  id = (
    config.project == null
    ? "${config.location}/${config.gemini_gcp_enablement_setting_id}/${config.setting_binding_id}"
    : "projects/${config.project}/locations/${config.location}/geminiGcpEnablementSettings/${config.gemini_gcp_enablement_setting_id}/settingBindings/${config.setting_binding_id}"
  )
}

rule "google_gemini_logging_setting" {
  id = (
    config.project == null
    ? "${config.location}/${config.logging_setting_id}"
    : "projects/${config.project}/locations/${config.location}/loggingSettings/${config.logging_setting_id}"
  )
}

rule "google_gemini_logging_setting_binding" {
  id = (
    config.project == null
    ? "${config.location}/${config.logging_setting_id}/${config.setting_binding_id}"
    : "projects/${config.project}/locations/${config.location}/loggingSettings/${config.logging_setting_id}/settingBindings/${config.setting_binding_id}"
  )
}

rule "google_gemini_release_channel_setting" {
  id = (
    config.project == null
    ? "${config.location}/${config.release_channel_setting_id}"
    : "projects/${config.project}/locations/${config.location}/releaseChannelSettings/${config.release_channel_setting_id}"
  )
}

rule "google_gemini_release_channel_setting_binding" {
  id = (
    config.project == null
    ? "${config.location}/${config.release_channel_setting_id}/${config.setting_binding_id}"
    : "projects/${config.project}/locations/${config.location}/releaseChannelSettings/${config.release_channel_setting_id}/settingBindings/${config.setting_binding_id}"
  )
}

rule "google_gemini_repository_group" {
  id = (
    config.project == null
    ? "${config.location}/${config.code_repository_index}/${config.repository_group_id}"
    : "projects/${config.project}/locations/${config.location}/codeRepositoryIndexes/${config.code_repository_index}/repositoryGroups/${config.repository_group_id}"
  )
}
