# hashicorp/null. Nothing is remote, and there is no importer.

rule "null_resource" {
  examined = true

  state_only {
    ids_repeat = true
    reason     = "Nothing is remote, and the ID has no meaning."
  }
}

# No read or plan opens a file, so several roots can share the provider's process.
rule "null_*" {
  uses_folder = false
}
