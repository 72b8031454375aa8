# How `discover` lists what a Vault server has, and how `--match` finds what Vault names itself.

rule "vault_auth_backend" {
  list {
    witness "vault_auth_backends" {}
    ids    = setsubtract(witness.paths, ["token"])
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "vault_mount" {
  list {
    witness "vault_generic_secret" {
      path = "sys/mounts"
    }
    ids    = [for path, mount in jsondecode(witness.data_json) : trimsuffix(path, "/") if !contains(["system", "identity", "cubbyhole", "agent_registry"], trimprefix(mount.type, "ns_"))]
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "vault_policy" {
  list {
    witness "vault_kv_secrets_list" {
      path = "sys/policies/acl"
    }
    ids    = setsubtract(witness.names, ["root", "default", "default-ceiling"])
    reason = "The provider has no list call for it, but a data source gives the IDs."
  }
}

rule "vault_identity_group" {
  find {
    when = config.namespace == null
    witness "vault_identity_group" {
      group_name = coalesce(config.name)
    }
    id     = witness.group_id
    absent = "no Identity"
    reason = "Vault makes up the ID, and the name is unique."
  }
}

rule "vault_identity_entity" {
  find {
    when = config.namespace == null
    witness "vault_identity_entity" {
      entity_name = coalesce(config.name)
    }
    id     = witness.entity_id
    absent = "no Identity"
    reason = "Vault makes up the ID, and the name is unique."
  }
}
