rule "aws_codepipeline" {
  id = join("@", concat([config.name], compact([config.region])))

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
