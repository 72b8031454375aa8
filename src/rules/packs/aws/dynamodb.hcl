rule "aws_dynamodb_resource_policy" {
  id = join("@", concat([config.resource_arn], compact([config.region])))

  directive {
    attributes = ["confirm_remove_self_resource_access"]
    reason     = "Only skips a check while the policy is being written; AWS does not store it."
  }
}

rule "aws_dynamodb_table" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["range_key"]
    confirm    = false
    reason     = "The provider reports a sort key whenever the table has one."
  }

  assumed {
    attributes = [
      "restore_backup_arn",
      "restore_date_time",
      "restore_source_name",
      "restore_source_table_arn",
      "restore_to_latest_time",
      "import_table",
    ]
    reason = "Says what the table was first created from, which the provider never reads back."
  }

  directive {
    attributes = ["stream_view_type"]
    when       = !object.stream_enabled && config.stream_enabled != true
    reason     = "Has no effect while the stream is off, as it is both here and on the live table."
  }

  assumed {
    attributes = ["replica.propagate_tags"]
    guessed    = true
    reason     = "Makes the provider copy the table's tags to the replica, whose own tags it never reads."
  }
}
