# hashicorp/kubernetes: objects of any kind, given as a manifest.

rule "kubernetes_manifest" {
  id = join(",", compact([
    "apiVersion=${config.manifest.apiVersion}",
    "kind=${config.manifest.kind}",
    try("namespace=${config.manifest.metadata.namespace}", ""),
    "name=${config.manifest.metadata.name}",
  ]))

  module "kubernetes_manifest" {
    attributes = ["manifest"]
    when       = object.manifest == null
    witness "kubernetes_resource" {
      api_version = object.object.apiVersion
      kind        = object.object.kind
      metadata {
        name      = object.object.metadata.name
        namespace = try(object.object.metadata.namespace, null)
      }
    }
    # A definition is named after its plural, which nearly always follows from the kind. A group
    # without a dot is built in, so the expression fails and no call is made.
    witness "kubernetes_resource" {
      api_version = "apiextensions.k8s.io/v1"
      kind        = "CustomResourceDefinition"
      metadata {
        name = join(".", [
          replace(replace("${lower(object.object.kind)}s", "/(s|x|ch|sh)s$/", "$${1}es"), "/([^aeiou])ys$/", "$${1}ies"),
          regex("^(.+\\..+)/", object.object.apiVersion)[0],
        ])
      }
    }
    reason = "The live object has every field as configured."
  }
  directive {
    attributes = ["wait", "wait_for", "timeouts", "field_manager", "computed_fields"]
    reason     = "Steers how the provider applies the manifest."
  }
  unchecked {
    attributes = ["object"]
    when       = false
    reason     = "The provider derives it from the manifest."
  }
  omit {
    attributes = ["object"]
    reason     = "The provider derives it from the manifest."
  }
  secret {
    attributes = ["manifest.data", "manifest.stringData", "object.data", "object.stringData"]
    when       = try(object.manifest.kind, null) == "Secret" || try(object.object.kind, null) == "Secret"
    reason     = "It is a secret."
  }
}
