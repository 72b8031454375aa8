rule "google_apigee_api" {
  id = "organizations/${config.org_id}/apis/${config.name}"
}

rule "google_apigee_api | google_apigee_sharedflow" {
  unverified {
    attributes = ["config_bundle", "detect_md5hash"]
    reason     = "The provider never reads the bundle, and an apply uploads it as a new revision."
  }
}

rule "google_apigee_api_deployment" {
  id = "organizations/${config.org_id}/environments/${config.environment}/apis/${config.proxy_id}/revisions/${config.revision}/deployments"
}

rule "google_apigee_control_plane_access" {
  id = "organizations/${config.name}/controlPlaneAccess"
}

rule "google_apigee_environment_api_revision_deployment" {
  id = "organizations/${config.org_id}/environments/${config.environment}/apis/${config.api}/revisions/${config.revision}"

  directive {
    attributes = ["override", "sequenced_rollout"]
    reason     = "Only steers the request that creates the object; Google Cloud does not store it."
  }

  unverified {
    attributes = ["service_account"]
    reason     = "It is fixed at creation and never read back, so the object may have another value."
  }
}

rule "google_apigee_flowhook" {
  id = "organizations/${config.org_id}/environments/${config.environment}/flowhooks/${config.flow_hook_point}"
}

rule "google_apigee_instance" {
  assumed {
    attributes = ["ip_range"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_apigee_keystores_aliases_key_cert_file" {
  assumed {
    attributes = ["key", "password"]
    reason     = "The certificate and its key are uploaded, and the provider never reads them back."
  }

  unverified {
    attributes = ["cert"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }
}

rule "google_apigee_keystores_aliases_pkcs12" {
  id = "organizations/${config.org_id}/environments/${config.environment}/keystores/${config.keystore}/aliases/${config.alias}"

  assumed {
    attributes = ["file", "filehash", "password"]
    reason     = "The key and its password are uploaded at creation, and the provider never reads them back."
  }
}

rule "google_apigee_keystores_aliases_self_signed_cert" {
  assumed {
    attributes = ["key_size", "sig_alg", "subject", "cert_validity_in_days"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}

rule "google_apigee_organization" {
  directive {
    attributes = ["retention"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }
}

rule "google_apigee_security_action" {
  id = "organizations/${config.org_id}/environments/${config.env_id}/securityActions/${config.security_action_id}"
}

rule "google_apigee_sharedflow" {
  id = "organizations/${config.org_id}/sharedflows/${config.name}"
}

rule "google_apigee_sharedflow_deployment" {
  id = "organizations/${config.org_id}/environments/${config.environment}/sharedflows/${config.sharedflow_id}/revisions/${config.revision}"
}

rule "google_apigee_sync_authorization" {
  id = "organizations/${config.name}/syncAuthorization"
}
