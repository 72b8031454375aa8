rule "google_clouddomains_registration" {
  id = (
    config.project == null
    ? "${config.location}/${config.domain_name}"
    : "projects/${config.project}/locations/${config.location}/registrations/${config.domain_name}"
  )

  assumed {
    attributes = ["domain_notices", "contact_notices", "yearly_price"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
