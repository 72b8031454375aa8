rule "aws_codepipeline" {
  id = config.name

  read {
    attributes = ["trigger"]
    confirm    = replace(jsonencode(value), "null", "[]") == replace(jsonencode(object.trigger_all), "null", "[]") ? true : null
    reason     = "The live triggers are reported as trigger_all."
  }

  unverified {
    attributes = ["trigger"]
    reason     = "The live triggers, which trigger_all reports, are not the same as these."
  }
}

rule "aws_codestarconnections_connection" {}
