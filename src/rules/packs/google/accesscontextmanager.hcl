rule "google_access_context_manager_egress_policy" {
  read {
    attributes = ["egress_policy_name"]
    confirm    = startswith(object.id, "${value}/") ? true : null
    reason     = "The ID starts with it."
  }
}

rule "google_access_context_manager_gcp_user_access_binding" {
  read {
    attributes = ["organization_id"]
    confirm    = value == regex("(?:^|/)organizations/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_access_context_manager_ingress_policy" {
  read {
    attributes = ["ingress_policy_name"]
    confirm    = startswith(object.id, "${value}/") ? true : null
    reason     = "The ID starts with it."
  }
}
