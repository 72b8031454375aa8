rule "google_site_verification_web_resource" {
  assumed {
    attributes = ["verification_method"]
    reason     = "It is sent when the object is created, and the provider never reads it back."
  }
}
