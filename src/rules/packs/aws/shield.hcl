rule "aws_shield_application_layer_automatic_response" {
  unverified {
    attributes = ["action"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_shield_drt_access_log_bucket_association" {
  directive {
    attributes = ["role_arn_association_id"]
    reason     = "Only orders this after the association of the role; AWS does not store it."
  }
}
