resource "vault_policy" "api" {
  name = "api"

  policy = <<-HCL
    path "apps/data/api/*" {
      capabilities = ["read"]
    }
  HCL
}

resource "vault_auth_backend" "approle" {
  type = "approle"

  tune {
    default_lease_ttl = "60m"
    max_lease_ttl     = "24h"
  }
}

resource "vault_approle_auth_backend_role" "api" {
  backend        = vault_auth_backend.approle.path
  role_name      = "api"
  token_policies = [vault_policy.api.name]
  token_ttl      = 1200
}

resource "vault_ldap_auth_backend" "staff" {
  url      = "ldaps://ldap.example.com"
  userdn   = "ou=people,dc=example,dc=com"
  binddn   = "cn=vault,dc=example,dc=com"
  bindpass = "not-a-real-bind-password"
}

resource "vault_token_auth_backend_role" "ci" {
  role_name        = "ci"
  allowed_policies = [vault_policy.api.name]
  orphan           = true
  token_period     = 3600
}

resource "vault_identity_group" "operators" {
  name                       = "operators"
  policies                   = [vault_policy.api.name]
  external_member_entity_ids = true
}
