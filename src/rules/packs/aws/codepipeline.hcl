rule "aws_codepipeline" {
  id = join("@", concat([config.name], compact([config.region])))

  read {
    attributes = ["trigger"]
    confirm    = replace(jsonencode(value), "null", "[]") == replace(jsonencode(object.trigger_all), "null", "[]") ? true : null
    reason     = "The live triggers are reported as trigger_all."
  }

  read {
    attributes = ["trigger"]
    when       = length(object.trigger_all) < length(value)
    confirm    = false
    reason     = "The live pipeline has fewer triggers, as trigger_all shows."
  }

  unverified {
    attributes = ["trigger"]
    reason     = "The live triggers, which trigger_all reports, differ from these or are spelled differently."
  }
}

rule "aws_codestarconnections_connection" {}
