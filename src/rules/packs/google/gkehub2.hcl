rule "google_gke_hub_feature" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/features/${config.name}"
  )
}

rule "google_gke_hub_fleet" {
  id = "projects/${config.project}/locations/global/fleets/default"
}

rule "google_gke_hub_membership_binding" {
  id = (
    config.project == null
    ? "${config.location}/${config.membership_id}/${config.membership_binding_id}"
    : "projects/${config.project}/locations/${config.location}/memberships/${config.membership_id}/bindings/${config.membership_binding_id}"
  )
}

rule "google_gke_hub_namespace" {
  id = (
    config.project == null
    ? "${config.scope_id}/${config.scope_namespace_id}"
    : "projects/${config.project}/locations/global/scopes/${config.scope_id}/namespaces/${config.scope_namespace_id}"
  )
}

rule "google_gke_hub_scope" {
  id = (
    config.project == null
    ? config.scope_id
    : "projects/${config.project}/locations/global/scopes/${config.scope_id}"
  )
}

rule "google_gke_hub_scope_rbac_role_binding" {
  id = (
    config.project == null
    ? "${config.scope_id}/${config.scope_rbac_role_binding_id}"
    : "projects/${config.project}/locations/global/scopes/${config.scope_id}/rbacrolebindings/${config.scope_rbac_role_binding_id}"
  )
}
