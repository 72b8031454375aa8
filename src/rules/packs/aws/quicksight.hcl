rule "aws_quicksight_account_subscription" {
  assumed {
    attributes = [
      "active_directory_name",
      "admin_group",
      "authentication_method",
      "author_group",
      "contact_number",
      "directory_id",
      "email_address",
      "first_name",
      "last_name",
      "reader_group",
      "realm",
    ]
    reason = "Part of the request that opened the subscription, which the provider never reads back."
  }
  unchecked {
    attributes = [
      "active_directory_name",
      "admin_group",
      "author_group",
      "contact_number",
      "directory_id",
      "email_address",
      "first_name",
      "last_name",
      "reader_group",
      "realm",
    ]
    when   = false
    reason = "It only steered the creation, so the live object has no such setting to miss."
  }
  unverified {
    attributes = ["aws_account_id"]
    reason     = "It selects the account, and the provider never reads it back."
  }
  unchecked {
    attributes = ["aws_account_id"]
    when       = false
    reason     = "Without it, the block means the provider's own account."
  }
}

rule "aws_quicksight_analysis" {
  directive {
    attributes = ["recovery_window_in_days"]
    reason     = "The waiting period is sent only with the request to delete; AWS does not store it before then."
  }
  unverified {
    attributes = ["parameters"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_quicksight_dashboard" {
  unverified {
    attributes = ["parameters", "theme_arn"]
    reason     = "AWS stores this setting, but the provider never reads it back."
  }
}

rule "aws_quicksight_data_source" {
  assumed {
    attributes = ["credentials"]
    reason     = "AWS accepts credentials but never returns them."
  }
}

rule "aws_quicksight_ingestion" {
  assumed {
    attributes = ["ingestion_type"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}

rule "aws_quicksight_analysis | aws_quicksight_dashboard | aws_quicksight_template" {
  unverified {
    attributes = ["source_entity"]
    reason     = "The provider does not compare the source with the live definition."
  }

  unchecked {
    attributes = ["source_entity"]
    when       = false
    reason     = "The live content is reported as definition."
  }
}

rule "aws_quicksight_user" {
  assumed {
    attributes = ["iam_arn", "identity_type", "session_name"]
    reason     = "It was fixed at creation, and the provider never reads it back."
  }
}
