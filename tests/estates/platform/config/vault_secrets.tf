resource "vault_mount" "apps" {
  path    = "apps"
  type    = "kv-v2"
  options = { version = "2", type = "kv-v2" }
}

resource "vault_kv_secret_v2" "api" {
  mount               = vault_mount.apps.path
  name                = "api/config"
  delete_all_versions = true
  data_json           = jsonencode({ token = "not-a-real-api-token" })
}

resource "vault_generic_secret" "legacy" {
  path      = "secret/legacy"
  data_json = jsonencode({ password = "not-a-real-legacy-password" })
}

resource "vault_mount" "transit" {
  path = "transit"
  type = "transit"
}

resource "vault_transit_secret_backend_key" "orders" {
  backend          = vault_mount.transit.path
  name             = "orders"
  deletion_allowed = true
}

resource "vault_mount" "pki" {
  path                  = "pki"
  type                  = "pki"
  max_lease_ttl_seconds = 31536000
}

resource "vault_pki_secret_backend_role" "internal" {
  backend          = vault_mount.pki.path
  name             = "internal"
  allowed_domains  = ["internal.example.com"]
  allow_subdomains = true
  max_ttl          = 259200
}

resource "vault_mount" "database" {
  path = "database"
  type = "database"
}

resource "vault_database_secret_backend_connection" "orders" {
  backend           = vault_mount.database.path
  name              = "orders"
  allowed_roles     = ["readonly"]
  verify_connection = false

  postgresql {
    connection_url = "postgresql://{{username}}:{{password}}@127.0.0.1:1/orders"
    username       = "vault"
    password       = "not-a-real-database-password"
  }
}

resource "vault_aws_secret_backend" "deploy" {
  access_key = "not-a-real-access-key"
  secret_key = "not-a-real-secret-key"
  region     = "us-east-1"
}
