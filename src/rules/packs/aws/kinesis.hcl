rule "aws_kinesis_analytics_application" {
  examined = true

  read {
    attributes = ["start_application"]
    when       = value != null
    confirm    = { RUNNING = value, READY = !value }[object.status]
    reason     = "The application's status shows whether it has been started."
  }

  unchecked {
    attributes = ["start_application"]
    when       = object.status == "RUNNING"
    reason     = "The application is running, and the block does not say whether it should be."
  }
}

rule "aws_kinesis_firehose_delivery_stream" {
  assumed {
    attributes = [
      "http_endpoint_configuration.access_key",
      "redshift_configuration.password",
      "snowflake_configuration.key_passphrase",
      "snowflake_configuration.private_key",
    ]
    reason = "AWS accepts the destination's credential but never returns it."
  }
}

rule "aws_kinesis_resource_policy" {
  examined = true
  id       = join("@", concat([config.resource_arn], compact([config.region])))
}

rule "aws_kinesis_stream" {
  examined = true
  id       = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["enforce_consumer_deletion"]
    reason     = "Only tells the provider to remove the stream's consumers when it destroys the resource; AWS does not store it."
  }
}

rule "aws_kinesis_stream_consumer" {
  examined = true
}

rule "aws_kinesis_video_stream" {
  examined = true
}
