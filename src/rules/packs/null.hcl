# hashicorp/null. Nothing is remote, and there is no importer.

rule "null_resource" {
  examined = true

  assumed {
    attributes = ["triggers"]
    reason     = "Kept only in the state, so nothing tells which values the provisioners last ran for."
  }
  unchecked {
    attributes = ["triggers"]
    when       = false
    reason     = "Nothing is remote, so what the block leaves out has no value anywhere."
  }
  state_only {
    ids_repeat = true
    reason     = "Nothing is remote, and the ID has no meaning."
  }
}
