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

  unverified {
    attributes = [
      "contact_settings.*_contact.fax_number",
      "contact_settings.*_contact.phone_number",
      "contact_settings.*_contact.postal_address",
    ]
    reason = "It is fixed at creation and never read back, so the object may have another value."
  }
}
