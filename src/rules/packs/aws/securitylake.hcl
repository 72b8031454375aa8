rule "aws_securitylake_custom_log_source" {
  assumed {
    attributes = ["configuration", "event_classes"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}

rule "aws_securitylake_data_lake" {
  assumed {
    attributes = ["meta_store_manager_role_arn"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}

rule "aws_securitylake_subscriber_notification" {
  unverified {
    attributes = ["configuration"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}
