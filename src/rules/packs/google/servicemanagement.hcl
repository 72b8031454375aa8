rule "google_endpoints_service" {
  id = config.service_name

  unverified {
    attributes = ["grpc_config", "openapi_config", "protoc_output_base64"]
    reason     = "The provider never reads it, and an apply rolls out a new configuration with it."
  }
}
