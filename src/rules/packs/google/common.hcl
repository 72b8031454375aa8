# These mean the same on every type that has them.

rule "google_*" {
  directive {
    attributes = ["deletion_policy"]
    reason     = "Only steers what the provider does on destroy; Google Cloud does not store it."
  }

  read {
    attributes = ["project"]
    when       = live != "" && can(regex("^[0-9]+$", value)) != can(regex("^[0-9]+$", live))
    witness "google_project" {
      project_id = can(regex("^[0-9]+$", value)) ? live : value
    }
    confirm = contains([value, live], witness.number)
    reason  = "One is the ID of the project, and the other is its number."
  }

  identifies {
    attributes = ["self_link"]
    reason     = "It names the project as well as the object."
  }
}
