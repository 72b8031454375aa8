rule "google_document_ai_processor_default_version" {
  id = config.processor
}
