# hashicorp/random. Nothing is remote: Read returns the state as it is, and the importer makes up
# whatever the ID does not carry. `random_pet` and `random_shuffle` have no importer.

rule "random_*" {
  examined = true

  assumed {
    attributes = ["keepers"]
    reason     = "Kept only in the state, so nothing tells which values the result was generated for."
  }
  unchecked {
    attributes = ["keepers", "prefix", "seed"]
    when       = false
    reason     = "Nothing is remote, so what the block leaves out has no value anywhere."
  }
}

rule "random_password | random_string" {
  # The importer takes the result and guesses every setting but the length. The result can refute a
  # setting, and otherwise shows that the setting could have made it. A class that is switched off
  # still contributes its minimum, and `override_special` may add characters of any class.
  read {
    attributes = ["upper"]
    confirm    = value || length([for c in regexall("[A-Z]", object.result) : c if !strcontains(join("", compact([config.override_special])), c)]) <= coalesce(config.min_upper, 0)
    reason     = "The result is one that this setting can generate."
  }
  read {
    attributes = ["lower"]
    confirm    = value || length([for c in regexall("[a-z]", object.result) : c if !strcontains(join("", compact([config.override_special])), c)]) <= coalesce(config.min_lower, 0)
    reason     = "The result is one that this setting can generate."
  }
  read {
    attributes = ["numeric", "number"]
    confirm    = value || length([for c in regexall("[0-9]", object.result) : c if !strcontains(join("", compact([config.override_special])), c)]) <= coalesce(config.min_numeric, 0)
    reason     = "The result is one that this setting can generate."
  }
  read {
    attributes = ["special"]
    confirm    = value || length(regexall("[^A-Za-z0-9]", object.result)) <= coalesce(config.min_special, 0)
    reason     = "The result is one that this setting can generate."
  }
  read {
    attributes = ["override_special"]
    confirm    = alltrue([for c in regexall("[^A-Za-z0-9]", object.result) : strcontains(value, c)])
    reason     = "The result has no special character outside this set."
  }
  read {
    attributes = ["min_upper"]
    confirm    = length(regexall("[A-Z]", object.result)) >= value
    reason     = "The result has at least this many such characters."
  }
  read {
    attributes = ["min_lower"]
    confirm    = length(regexall("[a-z]", object.result)) >= value
    reason     = "The result has at least this many such characters."
  }
  read {
    attributes = ["min_numeric"]
    confirm    = length(regexall("[0-9]", object.result)) >= value
    reason     = "The result has at least this many such characters."
  }
  read {
    attributes = ["min_special"]
    confirm    = length([for c in regexall("(?s).", object.result) : c if strcontains(coalesce(config.override_special, "!@#$%&*()-_=+[]{}<>:?"), c)]) >= value
    reason     = "The result has at least this many such characters."
  }
  # The importer counts bytes, and the provider characters.
  read {
    attributes = ["length"]
    confirm    = length(regexall("(?s).", object.result)) == value
    reason     = "The result has this many characters."
  }
}

rule "random_password" {
  volatile {
    attributes = ["bcrypt_hash"]
    keep_first = true
    reason     = "The importer hashes the result with a fresh salt each time."
  }
}

rule "random_id" {
  unverified {
    attributes = ["prefix"]
    reason     = "The import ID has no prefix, so the encoded results lack it. Import as PREFIX,ID instead."
  }
}

# The ID is the name, and the words of a name have only lower-case letters.
rule "random_pet" {
  implied {
    attributes = ["length"]
    when       = config.separator == null || can(regex("^[^a-z]+$", config.separator))
    equals     = length(regexall("[a-z]+", trimprefix(object.id, join("", compact([config.prefix])))))
    guessed    = true
    reason     = "The name has this many words."
  }
  read {
    attributes = ["prefix", "separator"]
    when       = config.separator == null || can(regex("^[^a-z]+$", config.separator))
    confirm = object.id == join(coalesce(config.separator, "-"), concat(
      compact([config.prefix]),
      regexall("[a-z]+", trimprefix(object.id, join("", compact([config.prefix])))),
    ))
    reason = "The name is one that these settings can generate."
  }
}

rule "random_integer" {
  assumed {
    attributes = ["seed"]
    reason     = "The import ID does not give the seed, and the result does not reveal it."
  }
}

rule "random_integer | random_shuffle" {
  state_only {
    ids_repeat = true
    reason     = "Nothing is remote, and two results are often equal."
  }
}

rule "random_*" {
  state_only {
    reason = "Nothing is remote."
  }
}

rule "random_password" {
  identifies {
    attributes = ["result"]
    reason     = "Every password has the same ID."
  }
}

rule "random_bytes" {
  identifies {
    attributes = ["base64"]
    reason     = "The bytes are all that there is to the object."
  }
}

# No read or plan opens a file, so several roots can share the provider's process.
rule "random_*" {
  uses_folder = false
}
