# hashicorp/helm. A release records its chart's name and version and its merged values, and nothing
# about where they came from.

rule "helm_release" {
  id       = "${config.namespace}/${config.name}"
  examined = true

  # Once the state names a secret, Read masks it in `metadata`, and there is nothing to compare.
  module "helm_values" {
    attributes = ["values", "set", "set_list", "set_sensitive", "set_wo_revision"]
    when       = alltrue([for name in ["values", "set", "set_list", "set_sensitive", "set_wo_revision"] : try(object[name], null) == null])
    reason     = "Merged as Helm does it, the configured values agree with the live ones."
  }
  secret {
    attributes = ["metadata.values"]
    when       = live != "{}"
    reason     = "The provider masks only the values that the state names in `set_sensitive`."
  }
  withheld {
    attributes = ["metadata.values"]
    when       = config.set_wo != null && live != "{}"
    reason     = "Read reports write-only values here until the state has a revision."
  }

  assumed {
    attributes = ["chart"]
    guessed    = true
    when       = try(yamldecode(file("${value}/Chart.yaml")).name, replace(basename(value), "/(-v?[0-9]+\\.[0-9]+\\.[0-9]+.*\\.tgz|[:@].*)$/", "")) == live
    reason     = "The chart has the name that the release records. Where it came from is not recorded."
  }
  assumed {
    attributes = ["repository"]
    reason     = "A release does not record which repository its chart came from."
  }
  unchecked {
    attributes = ["repository"]
    when       = false
    reason     = "A block with no repository says where the chart is in `chart`."
  }
  assumed {
    attributes = ["postrender"]
    reason     = "A release does not record how its manifests were post-processed."
  }

  directive {
    attributes = ["repository_*", "pass_credentials", "keyring", "verify", "devel", "dependency_update", "lint"]
    reason     = "Steers how the chart is fetched and checked."
  }
  directive {
    attributes = [
      "atomic",
      "cleanup_on_fail",
      "create_namespace",
      "disable_crd_hooks",
      "disable_openapi_validation",
      "disable_webhooks",
      "force_update",
      "max_history",
      "recreate_pods",
      "render_subchart_notes",
      "replace",
      "reset_values",
      "reuse_values",
      "skip_crds",
      "take_ownership",
      "timeout",
      "upgrade_install",
      "wait",
      "wait_for_jobs",
    ]
    reason = "Steers how Helm installs and upgrades. A release does not record it."
  }
}

rule "helm_release" {
  distinguishes {
    attributes = ["namespace"]
    reason     = "A release's name is unique only in its namespace."
  }
}
