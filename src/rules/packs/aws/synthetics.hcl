rule "aws_synthetics_canary" {
  id = join("@", concat([config.name], compact([config.region])))

  directive {
    attributes = ["delete_lambda"]
    reason     = "Only tells the provider to remove the canary's Lambda function when it destroys the resource; AWS does not store it."
  }

  read {
    attributes = ["start_canary"]
    when       = value
    confirm    = contains(["RUNNING"], object.status)
    reason     = "The live status shows whether it is running."
  }

  unverified {
    attributes = ["s3_bucket", "s3_key", "s3_version", "zip_file"]
    reason     = "AWS does not report where the script came from, so the live script may differ."
  }
  unchecked {
    attributes = ["s3_bucket", "s3_key", "s3_version", "zip_file"]
    when       = false
    reason     = "It is one of several ways to supply the same content, so leaving it out hides nothing."
  }

  unverified {
    attributes = ["run_config.environment_variables"]
    reason     = "AWS does not return the variables with the canary, so they may differ."
  }
}
