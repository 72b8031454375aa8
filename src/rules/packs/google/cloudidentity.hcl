rule "google_cloud_identity_group" {
  assumed {
    attributes = ["initial_group_config"]
    guessed    = true
    reason     = "Took effect once, at creation, and nothing reports whether its creator was made an owner."
  }

  unchecked {
    attributes = ["initial_group_config"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_cloud_identity_group_membership" {
  directive {
    attributes = ["create_ignore_already_exists"]
    reason     = "Only relaxes a check on the request; Google Cloud does not store it."
  }
}
