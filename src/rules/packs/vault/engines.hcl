# The secrets engines that make credentials for clouds and other services.

rule "vault_alicloud_secret_backend" {
  id       = config.namespace == null ? config.mount : null
  examined = true
}

rule "vault_alicloud_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.mount, "/")}/role/${config.name}" : null
  examined = true
}

rule "vault_aws_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "aws"), "/") : null
  examined = true

  assumed {
    attributes = ["secret_key", "secret_key_wo_version"]
    when       = length(compact([object.access_key])) > 0
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_aws_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.name}" : null
  examined = true
}

rule "vault_aws_secret_backend_static_role" {
  id       = config.namespace == null ? "${trim(coalesce(config.backend, "aws"), "/")}/static-roles/${config.name}" : null
  examined = true
}

rule "vault_azure_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "azure"), "/") : null
  examined = true

  assumed {
    attributes = ["client_secret", "client_secret_wo_version"]
    when       = length(compact([object.client_id])) > 0
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_azure_secret_backend_role" {
  id       = config.namespace == null ? "${trim(coalesce(config.backend, "azure"), "/")}/roles/${config.role}" : null
  examined = true

  implied {
    attributes = ["backend"]
    equals     = regex("^(.+)/roles/", object.id)[0]
    guessed    = true
    reason     = "The ID names the mount."
  }

  implied {
    attributes = ["role"]
    equals     = regex("^.+/roles/(.+)$", object.id)[0]
    guessed    = true
    reason     = "The ID ends in the name."
  }

  directive {
    attributes = ["description"]
    reason     = "The provider accepts it, but never sends it to Vault."
  }
}

rule "vault_consul_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "consul"), "/") : null
  examined = true

  directive {
    attributes = ["bootstrap"]
    reason     = "Only tells the provider that the block has no token on purpose; Vault does not store it."
  }

  assumed {
    attributes = ["token", "client_cert", "client_key"]
    reason     = "Vault accepts these credentials but never returns them."
  }

  unchecked {
    attributes = ["token"]
    when       = false
    reason     = "A block without a token has to set `bootstrap`, and Vault then makes its own."
  }

  unverified {
    attributes = ["ca_cert"]
    reason     = "Vault stores it, but returns only the address and scheme of a Consul connection."
  }
}

rule "vault_consul_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.name}" : null
  examined = true

  together {
    attributes = ["policies", "consul_policies"]
    reason     = "They are two names for one list, and Read fills the one that the state has."
  }

  read {
    attributes = ["policies"]
    confirm    = toset(value) == object.consul_policies
    reason     = "The import reports the same policies as `consul_policies`."
  }

  read {
    attributes = ["consul_roles", "service_identities", "node_identities"]
    confirm    = false
    reason     = "The provider reports it whenever the role has it."
  }
}

rule "vault_gcp_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "gcp"), "/") : null
  examined = true

  assumed {
    attributes = ["credentials"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_gcp_secret_impersonated_account" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/impersonated-account/${config.impersonated_account}" : null
  examined = true
}

rule "vault_gcp_secret_roleset" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roleset/${config.roleset}" : null
  examined = true
}

rule "vault_gcp_secret_static_account" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/static-account/${config.static_account}" : null
  examined = true
}

rule "vault_kubernetes_secret_backend" {
  examined = true

  assumed {
    attributes = ["service_account_jwt"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_kubernetes_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["name", "kubernetes_role_type"]
    when        = lower(value) == lower(live)
    overwritten = true
    reason      = "Vault ignores its case."
  }

  equivalent {
    attributes  = ["allowed_kubernetes_namespaces"]
    when        = toset([for name in value : lower(name)]) == toset(live)
    overwritten = true
    reason      = "Vault sorts the namespaces, and stores them in lower case."
  }
}

rule "vault_mongodbatlas_secret_backend" {
  id       = config.namespace == null ? "${config.mount}/config" : null
  examined = true

  assumed {
    attributes = ["private_key"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_mongodbatlas_secret_role" {
  id       = config.namespace == null ? "${trim(config.mount, "/")}/roles/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["roles", "project_roles", "ip_addresses", "cidr_blocks"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

rule "vault_nomad_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.backend, "nomad"), "/") : null
  examined = true

  assumed {
    attributes = ["token"]
    reason     = "Vault accepts it but never returns it."
  }

  assumed {
    attributes = ["client_key", "client_key_wo_version"]
    when       = length(compact([object.client_cert])) > 0
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_nomad_secret_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/role/${config.role}" : null
  examined = true

  equivalent {
    attributes  = ["policies"]
    when        = toset(value) == toset(live)
    overwritten = true
    reason      = "The order of this list means nothing."
  }
}

rule "vault_rabbitmq_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.path, "rabbitmq"), "/") : null
  examined = true

  unverified {
    attributes = ["verify_connection"]
    reason     = "An update sends it with the connection, which cannot be read."
  }

  unchecked {
    attributes = ["verify_connection"]
    when       = false
    reason     = "Vault does not store it."
  }

  assumed {
    attributes = ["username", "password"]
    reason     = "Vault accepts these credentials but never returns them."
  }

  unverified {
    attributes = ["connection_uri", "password_policy", "username_template"]
    reason     = "Vault stores it, but has no way to read a RabbitMQ connection."
  }
}

rule "vault_rabbitmq_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.name}" : null
  examined = true

  read {
    attributes = ["vhost", "vhost_topic"]
    confirm    = false
    reason     = "The provider reports it whenever the role has it."
  }
}

rule "vault_terraform_cloud_secret_backend" {
  id       = config.namespace == null ? trim(coalesce(config.backend, "terraform"), "/") : null
  examined = true

  assumed {
    attributes = ["token"]
    reason     = "Vault accepts it but never returns it."
  }
}

rule "vault_terraform_cloud_secret_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/role/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["credential_type"]
    when        = length(compact([value])) == 0 && live == (length(compact([object.user_id])) > 0 ? "user" : length(compact([object.team_id])) > 0 ? "team_legacy" : "organization")
    overwritten = true
    reason      = "When nothing is set, Vault takes the type from the ID that the role has."
  }
}
