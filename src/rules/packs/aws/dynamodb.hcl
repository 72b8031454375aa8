rule "aws_dynamodb_contributor_insights" {
  examined = true
}

rule "aws_dynamodb_global_table" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))
}

rule "aws_dynamodb_kinesis_streaming_destination" {
  examined = true
  id       = join("@", concat(["${config.table_name},${config.stream_arn}"], compact([config.region])))
}

rule "aws_dynamodb_resource_policy" {
  examined = true
  id       = join("@", concat([config.resource_arn], compact([config.region])))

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

  unchecked {
    attributes = ["import_table", "restore_*"]
    when       = false
    reason     = "What a table was first created from is no setting of it."
  }

  directive {
    attributes = ["replica.propagate_tags"]
    when       = try(length(object.tags_all), 0) == 0
    reason     = "The table has no tags for the provider to copy to a replica."
  }

  read {
    attributes = ["replica.propagate_tags"]
    when       = value && length([for it in config.replica : it if it.propagate_tags == true]) == 1
    witness "aws_dynamodb_table" {
      region = one([for it in config.replica : it.region_name if it.propagate_tags == true])
      name   = object.name
    }
    confirm = alltrue([for key, tag in object.tags_all : try(witness.tags[key] == tag, false)])
    reason  = "The replica's tags are compared with those of the table."
  }

  unchecked {
    attributes = ["local_secondary_index"]
    when = length(distinct([
      for indexes in [config.local_secondary_index, object.local_secondary_index] : join(";", sort([
        for it in indexes : join(" ", concat([it.name, it.range_key, it.projection_type], try(sort(it.non_key_attributes), [])))
      ]))
    ])) > 1
    even_if_set = true
    reason      = "A live index has another key or projection, and the provider compares local indexes only by name."
  }
}

rule "aws_dynamodb_table_export" {
  equivalent {
    attributes  = ["export_time"]
    when        = timecmp(value, live) == 0
    overwritten = true
    reason      = "It is the same instant, which the provider reports in UTC."
  }
}

rule "aws_dynamodb_table_item" {
  id = join("|", flatten([
    config.table_name,
    [for key in compact([config.hash_key, config.range_key]) : [key, values(jsondecode(config.item)[key])]],
  ]))

  examined = true
}

rule "aws_dynamodb_table_replica" {
  examined = true
}

rule "aws_dynamodb_tag" {
  examined = true
  id       = join("@", concat(["${config.resource_arn},${config.key}"], compact([config.region])))
}
