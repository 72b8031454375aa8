rule "google_integrations_auth_config" {
  unverified {
    attributes = ["client_certificate"]
    reason     = "Google Cloud stores it, but the provider never reads it back; applying it is how it becomes true."
  }

  read {
    attributes = ["location"]
    confirm    = value == regex("(?:^|/)locations/([^/]+)", object.name)[0]
    reason     = "It is a part of the name that Google Cloud reports."
  }
}

rule "google_integrations_client" {
  id = (
    config.project == null
    ? config.location
    : "projects/${config.project}/locations/${config.location}/clients"
  )

  unverified {
    attributes = ["cloud_kms_config", "run_as_service_account"]
    reason     = "The provider never reads it back, and it bears on access or security, so it is not taken on trust."
  }

  assumed {
    attributes = ["create_sample_integrations"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
