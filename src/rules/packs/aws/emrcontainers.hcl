rule "aws_emrcontainers_job_template" {
  unverified {
    attributes = ["job_template_data.configuration_overrides.application_configuration.configurations"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}
