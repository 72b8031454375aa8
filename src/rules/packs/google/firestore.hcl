rule "google_firestore_database" {
  id = (
    config.project == null
    ? config.name
    : "projects/${config.project}/databases/${config.name}"
  )
}

rule "google_firestore_index" {
  directive {
    attributes = ["skip_wait"]
    reason     = "Only sets whether the provider waits for the result; Google Cloud does not store it."
  }
}

rule "google_firestore_user_creds" {
  id = (
    config.project == null
    ? "${config.database}/${config.name}"
    : "projects/${config.project}/databases/${config.database}/userCreds/${config.name}"
  )
}
