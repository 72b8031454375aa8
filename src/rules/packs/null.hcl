# hashicorp/null. Nothing is remote, and there is no importer.

rule "null_resource" {
  examined = true

  state_only {
    ids_repeat = true
    reason     = "Nothing is remote, and the ID has no meaning."
  }
}
