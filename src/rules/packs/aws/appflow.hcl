rule "aws_appflow_connector_profile" {
  assumed {
    attributes = ["connector_profile_config.connector_profile_credentials"]
    reason     = "AWS accepts credentials but never returns them."
  }
  unverified {
    attributes = [
      "connector_profile_config.connector_profile_properties.snowflake.private_link_service_name",
      "kms_arn",
    ]
    reason = "AWS stores this setting, but the provider never reads it back."
  }
}
