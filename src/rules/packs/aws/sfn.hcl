rule "aws_sfn_activity" {}

rule "aws_sfn_alias" {
  examined = true
}

rule "aws_sfn_state_machine" {
  directive {
    attributes = ["publish"]
    when       = !value
    reason     = "While it is false, the provider publishes nothing, and Step Functions does not store it."
  }

  read {
    attributes = ["publish"]
    when       = value
    confirm    = length(compact([object.state_machine_version_arn])) == 0 ? false : length(compact([object.revision_id])) == 0 ? true : null
    reason     = "A state machine that has a version and was never revised is published as it stands. One with no version is not."
  }

  equivalent {
    attributes  = ["definition"]
    when        = jsondecode(value) == jsondecode(live)
    overwritten = true
    reason      = "It is the same JSON document, laid out differently."
  }
}
