rule "google_identity_platform_config" {
  id = "projects/${config.project}/config"
}

rule "google_identity_platform_default_supported_idp_config" {
  id = (
    config.project == null
    ? config.idp_id
    : "projects/${config.project}/defaultSupportedIdpConfigs/${config.idp_id}"
  )
}

rule "google_identity_platform_inbound_saml_config" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/inboundSamlConfigs/${config.name}"
  )
}

rule "google_identity_platform_oauth_idp_config" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/oauthIdpConfigs/${config.name}"
  )
}

rule "google_identity_platform_tenant_default_supported_idp_config" {
  id = (
    config.project == null
    ? "${config.tenant}/${config.idp_id}"
    : "projects/${config.project}/tenants/${config.tenant}/defaultSupportedIdpConfigs/${config.idp_id}"
  )
}

rule "google_identity_platform_tenant_inbound_saml_config" {
  id = (
    config.project == null
    ? "${config.tenant}/${config.name}"
    : "projects/${config.project}/tenants/${config.tenant}/inboundSamlConfigs/${config.name}"
  )
}

rule "google_identity_platform_tenant_oauth_idp_config" {
  id = (
    config.project == null
    ? "${config.tenant}/${config.name}"
    : "projects/${config.project}/tenants/${config.tenant}/oauthIdpConfigs/${config.name}"
  )
}
