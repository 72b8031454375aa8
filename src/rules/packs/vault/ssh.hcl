# The SSH engine.

# Read reports only the public key. Its first word is its type. The second is the base64 of 23 bytes of
# framing and exponent and, for RSA, the modulus.
rule "vault_ssh_secret_backend_ca" {
  id       = config.namespace == null ? trim(coalesce(config.backend, "ssh"), "/") : null
  examined = true

  reimport {
    attributes = ["backend"]
    when       = object.id != trim(object.id, "/")
    id         = trim(object.id, "/")
    reason     = "The importer copies the path from the ID, where slashes at either end mean nothing."
  }

  equivalent {
    attributes = ["key_type", "key_bits"]
    when       = length(compact([config.private_key])) > 0
    reason     = "It has no effect on a key that the block supplies."
  }

  read {
    attributes = ["key_type"]
    confirm = startswith(
      object.public_key,
      lookup({ rsa = "ssh-rsa ", ed25519 = "ssh-ed25519 ", ec = "ecdsa-sha2-nistp${max(coalesce(config.key_bits, 0), 256)} " }, value, "${value} "),
    ) ? true : (config.generate_signing_key == true ? false : null)
    reason = "The public key is of this type."
  }

  unverified {
    attributes = ["key_type"]
    reason     = "The public key is of another type, and the block does not say where the key comes from."
  }

  implied {
    attributes = ["key_bits"]
    when       = config.generate_signing_key == true && startswith(object.public_key, "ssh-rsa ")
    equals = [
      for bits in [(floor(length(trim(split(" ", object.public_key)[1], "=\n")) * 3 / 4) - 23) * 8] :
      coalesce(value, 0) == 0 && bits == 4096 ? 0 : bits
    ][0]
    reason = "The public key has this size. Vault makes an RSA key of 4096 bits when nothing is set."
  }

  read {
    attributes = ["key_bits"]
    confirm    = startswith(object.public_key, "ecdsa-sha2-nistp${value} ") || startswith(object.public_key, "ssh-ed25519 ") ? true : null
    reason     = "The public key has this size, or is of a type that has only one."
  }

  assumed {
    attributes = ["generate_signing_key"]
    reason     = "Vault does not report whether it generated the key."
  }

  assumed {
    attributes = ["private_key"]
    reason     = "Vault accepts it but never returns it."
  }

  assumed {
    attributes = ["managed_key_name", "managed_key_id"]
    reason     = "It was fixed when the key was set, and the provider does not read it."
  }

  unchecked {
    attributes = ["generate_signing_key", "managed_key_name", "managed_key_id"]
    when       = config.generate_signing_key != true && length(compact([config.private_key, try(config.managed_key_name, null), try(config.managed_key_id, null)])) == 0
    reason     = "The block does not say where the key comes from, and the provider does not read that."
  }

  unchecked {
    attributes = ["key_type"]
    when       = false
    reason     = "The public key shows it."
  }

  equivalent {
    attributes  = ["public_key"]
    when        = trimspace(value) == trimspace(live)
    overwritten = true
    reason      = "The keys differ only in the white space around them."
  }
}

rule "vault_ssh_secret_backend_role" {
  id       = config.namespace == null ? "${trim(config.backend, "/")}/roles/${config.name}" : null
  examined = true

  equivalent {
    attributes  = ["key_type"]
    when        = lower(value) == live
    overwritten = true
    reason      = "Vault stores the type in lower case."
  }

  equivalent {
    attributes  = ["allowed_critical_options", "allowed_domains", "allowed_extensions", "allowed_users", "cidr_list"]
    when        = !strcontains(value, "{{") && toset(split(",", value)) == toset(split(",", live))
    overwritten = true
    reason      = "The order of this list means nothing."
  }

  read {
    attributes = ["exclude_cidr_list"]
    when       = object.key_type == "otp"
    confirm    = false
    reason     = "The provider reports it whenever the role has it."
  }
}
