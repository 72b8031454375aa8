rule "azurerm_federated_identity_credential" {
  id       = "${coalesce(config.user_assigned_identity_id, config.parent_id)}/federatedIdentityCredentials/${config.name}"
  examined = true
}

rule "azurerm_user_assigned_identity" { examined = true }
