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
  id = join("@", concat([config.resource_arn], compact([config.region])))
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
