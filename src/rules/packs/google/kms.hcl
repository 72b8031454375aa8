rule "google_kms_autokey_config" {
  id = "folders/${config.folder}/autokeyConfig"
}

rule "google_kms_crypto_key" {
  id = "${regex("^projects/.+", config.key_ring)}/cryptoKeys/${config.name}"

  assumed {
    attributes = ["skip_initial_version_creation"]
    guessed    = true
    reason     = "Took effect once, at creation, and nothing reports whether a first version was made."
  }

  unchecked {
    attributes = ["skip_initial_version_creation"]
    when       = false
    reason     = "It acts only when the object is created, and is no setting of the live object."
  }
}

rule "google_kms_crypto_key_iam_*" {
  equivalent {
    attributes = ["crypto_key_id"]
    when       = value == join("/", regex("^projects/(.+)/locations/(.+)/keyRings/(.+)/cryptoKeys/(.+)$", live))
    reason     = "It is the short form of the same ID."
  }
}

rule "google_kms_crypto_key_iam_binding" {
  id = join(" ", concat(["${config.crypto_key_id} ${config.role}"], config.condition[*].title))
}

rule "google_kms_crypto_key_iam_member" {
  id = join(" ", concat(["${config.crypto_key_id} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_kms_crypto_key_iam_policy" {
  id = config.crypto_key_id
}

rule "google_kms_ekm_connection" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/ekmConnections/${config.name}"
  )
}

rule "google_kms_key_handle" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/keyHandles/${config.name}"
  )
}

rule "google_kms_key_ring" {
  id = (
    config.project == null
    ? "${config.location}/${config.name}"
    : "projects/${config.project}/locations/${config.location}/keyRings/${config.name}"
  )
}

rule "google_kms_key_ring_iam_*" {
  equivalent {
    attributes = ["key_ring_id"]
    when       = value == join("/", regex("^projects/(.+)/locations/(.+)/keyRings/(.+)$", live))
    reason     = "It is the short form of the same ID."
  }
}

rule "google_kms_key_ring_iam_binding" {
  id = join(" ", concat(["${config.key_ring_id} ${config.role}"], config.condition[*].title))
}

rule "google_kms_key_ring_iam_member" {
  id = join(" ", concat(["${config.key_ring_id} ${config.role} ${config.member}"], config.condition[*].title))
}

rule "google_kms_key_ring_iam_policy" {
  id = config.key_ring_id
}

rule "google_kms_project_autokey_config" {
  id = "projects/${config.project}/autokeyConfig"
}

rule "google_kms_secret_ciphertext" {
  unverified {
    attributes = ["additional_authenticated_data", "plaintext"]
    reason     = "The ciphertext is kept only in the state, so it cannot be recovered."
  }
}
