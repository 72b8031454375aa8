rule "azurerm_redhat_openshift_cluster" {
  examined = true

  assumed {
    attributes = ["cluster_profile.pull_secret", "service_principal.client_secret"]
    reason     = "Azure accepts the secret but never returns it."
  }
}
