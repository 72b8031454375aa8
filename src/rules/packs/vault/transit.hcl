# The transit engine.

rule "vault_transit_secret_backend_key" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/keys/${config.name}" : null
  examined = true

  assumed {
    attributes = ["context", "parameter_set", "hybrid_key_type_*", "managed_key_*"]
    reason     = "It was given when the key was made, and the provider does not read it."
  }

  unchecked {
    attributes = ["context"]
    when       = false
    reason     = "Vault does not store it."
  }

  unchecked {
    attributes = ["parameter_set"]
    when       = contains(["ml-dsa", "slh-dsa", "hybrid"], object.type)
    reason     = "A key of this type has a parameter set, which the provider does not read."
  }

  unchecked {
    attributes = ["hybrid_key_type_*"]
    when       = object.type == "hybrid"
    reason     = "A hybrid key has two types, which the provider does not read."
  }

  unchecked {
    attributes = ["managed_key_*"]
    when       = object.type == "managed_key"
    reason     = "The provider may not report which managed key this is."
  }
}

# It has no importer, and Read finds it by its ID alone.
rule "vault_transit_secret_cache_config" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/cache-config" : null
  examined = true

  implied {
    attributes = ["backend"]
    equals     = trimsuffix(object.id, "/cache-config")
    guessed    = true
    reason     = "The ID names the mount."
  }
}
