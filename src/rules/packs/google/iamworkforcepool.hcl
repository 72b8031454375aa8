rule "google_iam_oauth_client" {
  id = (
    config.project == null
    ? "${config.location}/${config.oauth_client_id}"
    : "projects/${config.project}/locations/${config.location}/oauthClients/${config.oauth_client_id}"
  )
}

rule "google_iam_oauth_client_credential" {
  id = (
    config.project == null
    ? "${config.location}/${config.oauthclient}/${config.oauth_client_credential_id}"
    : "projects/${config.project}/locations/${config.location}/oauthClients/${config.oauthclient}/credentials/${config.oauth_client_credential_id}"
  )
}

rule "google_iam_workforce_pool" {
  id = "locations/${config.location}/workforcePools/${config.workforce_pool_id}"
}

rule "google_iam_workforce_pool_provider" {
  id = "locations/${config.location}/workforcePools/${config.workforce_pool_id}/providers/${config.provider_id}"

  assumed {
    attributes = ["*.client_secret"]
    reason     = "The API accepts this secret, but the provider never reads it back."
  }
}

rule "google_iam_workforce_pool_provider_key" {
  id = "locations/${config.location}/workforcePools/${config.workforce_pool_id}/providers/${config.provider_id}/keys/${config.key_id}"
}

rule "google_iam_workforce_pool_provider_scim_tenant" {
  id = "locations/${config.location}/workforcePools/${config.workforce_pool_id}/providers/${config.provider_id}/scimTenants/${config.scim_tenant_id}"

  directive {
    attributes = ["hard_delete"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_iam_workforce_pool_provider_scim_token" {
  id = "locations/${config.location}/workforcePools/${config.workforce_pool_id}/providers/${config.provider_id}/scimTenants/${config.scim_tenant_id}/tokens/${config.scim_token_id}"
}
